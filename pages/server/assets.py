"""The pages' scripts, and Plotly. Their address changes when they do, so a browser keeps them."""

import gzip
import hashlib
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from pages.server import internals

_spec = find_spec("plotly")
assert _spec and _spec.origin
PLOTLY = Path(_spec.origin).with_name("package_data") / "plotly.min.js"

UI = Path(__file__).parent.with_name("ui")
SCRIPTS = {path.relative_to(UI).as_posix(): path for path in sorted(UI.rglob("*.js"))}
FILES = SCRIPTS | {PLOTLY.name: PLOTLY}


@cache
def url(name: str) -> str:
    """Relative to a page, so that it holds under a proxy's sub-path too."""
    return f"assets/{_edition(name == PLOTLY.name)}/{name}"


@cache
def _edition(of_plotly: bool) -> str:
    files = [PLOTLY] if of_plotly else SCRIPTS.values()
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]


@cache
def compressed(name: str) -> bytes:
    return gzip.compress(FILES[name].read_bytes(), 6)


def route() -> Route:
    base = st.get_option("server.baseUrlPath").strip("/")
    return Route(f"/{base}".rstrip("/") + "/assets/{edition}/{name:path}", _serve)


def _serve(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in FILES or not request.url.path.endswith(url(name)):
        return Response(status_code=404)
    headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    if "gzip" not in request.headers.get("Accept-Encoding", ""):
        return Response(FILES[name].read_bytes(), headers=headers, media_type="text/javascript")
    headers |= {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
    return Response(compressed(name), headers=headers, media_type="text/javascript")


@cache
def first_in_head() -> bytes:
    """Our scripts are fetched while Streamlit's are starting, and one of them runs before those."""
    ours = (f'<link rel="modulepreload" href="{url(name)}">' for name in SCRIPTS)
    first = f'<script type="module" src="{url("web/burst.js")}"></script>'
    return "".join([f"<script>{internals.WHERE_TO_CONNECT}</script>", first, *ours]).encode()
