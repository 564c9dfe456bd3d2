"""The HTTP service: the JSON API, the web page and the tinted feeds."""

from feedtint.errors import needs_extra

with needs_extra("serve", "serving"):
    from feedtint.serve.app import create_app
    from feedtint.serve.server import serve
    from feedtint.serve.settings import Settings

__all__ = ["Settings", "create_app", "serve"]
