"""The web client's files, which the build puts in `static`."""

import gzip
from functools import cache
from importlib.resources import files
from pathlib import PurePosixPath
from typing import NamedTuple

from aiohttp import web

from avalon.rooms.refusal import RefusedError

# Not from the system's table, which on Windows is whatever the registry happens to say.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}

routes = web.RouteTableDef()


class _File(NamedTuple):
    content_type: str
    plain: bytes
    zipped: bytes


@cache
def client_files() -> dict[str, _File]:
    folder = files("avalon.server") / "static"
    found = {}
    for file in folder.iterdir() if folder.is_dir() else ():
        content = file.read_bytes()
        content_type = _TYPES.get(PurePosixPath(file.name).suffix, "application/octet-stream")
        found[file.name] = _File(content_type, content, gzip.compress(content, mtime=0))
    return found


# Chat apps add a slash to a link.
@routes.get("/")
@routes.get("/{page:r|tv|review}/{id}{slash:/?}")
@routes.get("/c/{id}{page:(/[a-z0-9]+){0,2}/?}")
@routes.get("/hall{page:(/ladder|/reports)?/?}")
@routes.get("/{page:tv|narrator|rules|review|one-phone|clubs|me}{slash:/?}")
async def get_page(request: web.Request) -> web.Response:
    return _send(request, "index.html", "no-cache")


@routes.get("/static/{name}")
async def get_static(request: web.Request) -> web.Response:
    # The build puts a hash of its content in each name.
    return _send(request, request.match_info["name"], "public, max-age=31536000, immutable")


@routes.get("/{name:sw\\.js|app\\.webmanifest}")
async def get_unhashed(request: web.Request) -> web.Response:
    return _send(request, request.match_info["name"], "no-cache")


def is_visit(request: web.Request) -> bool:
    """Whether a person has opened this address in a browser, and there is a page to show them."""
    wants_page = "text/html" in request.headers.get("Accept", "")
    return wants_page and not request.path.startswith("/api/") and "index.html" in client_files()


def mistyped(request: web.Request) -> web.Response:
    """The client says what is wrong in the reader's language, and offers the way home."""
    response = _send(request, "index.html", "no-store")
    response.set_status(404)
    return response


def _send(request: web.Request, name: str, caching: str) -> web.Response:
    file = client_files().get(name)
    if file is None:
        raise RefusedError("not_found")
    headers = {
        "Content-Type": file.content_type,
        "Cache-Control": caching,
        "Vary": "Accept-Encoding",
    }
    if "gzip" not in request.headers.get("Accept-Encoding", ""):
        return web.Response(body=file.plain, headers=headers)
    return web.Response(body=file.zipped, headers=headers | {"Content-Encoding": "gzip"})
