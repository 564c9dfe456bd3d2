"""The web page: the files in `static`, and the routes that only it uses."""

from fastapi import APIRouter

from feedtint.serve.page import assets, corrections, files, reasons, stories
from feedtint.serve.page.upload import LARGEST_FILE

LARGER_BODIES = {files.UPLOAD: LARGEST_FILE}
router = APIRouter(include_in_schema=False)
for _part in (assets, reasons, stories, files, corrections):
    router.include_router(_part.router)
