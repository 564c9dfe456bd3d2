"""Puts the routes behind the guards."""

from fastapi import FastAPI
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware

from feedtint.serve import page
from feedtint.serve.guard import Guard, origins_of
from feedtint.serve.intake import LARGEST_BODY, Intake
from feedtint.serve.metrics import Observed
from feedtint.serve.problems import add_handlers
from feedtint.serve.routes import clean, dedupe, docs, enrich, feeds, headline, models, status
from feedtint.serve.routes.base import MOST_TEXTS
from feedtint.serve.service import Service
from feedtint.serve.settings import Settings
from feedtint.text.words import LONGEST_TEXT
from feedtint.tinter import Tinter
from feedtint.version import __version__

ROUTES = (enrich, clean, dedupe, headline, models, feeds, status, docs, page)
ABOUT = (
    f"A request holds up to {MOST_TEXTS:,} texts of {LONGEST_TEXT:,} characters each, and "
    f"{LARGEST_BODY // 10**6} MB in all. After 429 or 503, try again when Retry-After says."
)


def create_app(tinter: Tinter, settings: Settings | None = None) -> FastAPI:
    """Give the ASGI application. It polls the feeds while its lifespan runs."""
    settings = settings or Settings()
    service = Service(tinter, settings)
    sharing = Middleware(
        CORSMiddleware,
        allow_origins=origins_of(settings),
        allow_methods=["GET", "HEAD", "POST"],
        allow_headers=["Authorization", "If-None-Match"],
        expose_headers=["Retry-After", "ETag"],
    )
    app = FastAPI(
        title="feedtint",
        version=__version__,
        description=ABOUT,
        # FastAPI's own pages load their scripts from a CDN, and its traces would quote texts.
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        lifespan=lambda _: service.feeds.polling(),
        middleware=[
            Middleware(Observed, service.metrics),
            *([sharing] if settings.allow_origins else []),
            Middleware(Guard, settings),
            Middleware(Intake, page.LARGER_BODIES),
        ],
    )
    app.state.service = service
    add_handlers(app)
    for group in ROUTES:
        app.include_router(group.router)
    return app
