"""What happens to a request before Streamlit has it, and when the server starts."""

import asyncio
import gc
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from fnmatch import fnmatch
from importlib import import_module

import streamlit as st
from starlette.datastructures import Headers, MutableHeaders
from starlette.formparsers import MultiPartParser
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pages.server import assets, budget, internals
from regression import limits

STALLED = 60  # seconds of silence after which an upload loses its turn
FIRST_NEEDED = ("scipy.special", "pandas", "pages.ui.classifying.tabs", "pages.ui.fitting.tabs")


class Reception:
    """ASGI middleware."""

    def __init__(self, app: ASGIApp) -> None:
        self.app, self.arriving = app, 0
        MultiPartParser.spool_max_size = 2 * limits.FILE_BYTES  # else uploads spill to the disk

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        serve = self.app
        if scope["type"] == "http":
            if internals.UPLOADS in scope["path"] and scope["method"] == "PUT":
                serve = self.upload
            elif internals.DOWNLOADS in scope["path"]:
                # Compressing a large one takes ten times as long as building it.
                del MutableHeaders(scope=scope)["Accept-Encoding"]
            elif "text/html" in Headers(scope=scope).get("Accept", ""):
                serve = self.page
        await serve(scope, receive, send)

    async def page(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Under a name that it does not know, Streamlit would show a blank page."""
        headers, allowed = Headers(scope=scope), st.get_option("server.allowedHosts") or ["*"]
        host = headers.get("X-Forwarded-Host", headers.get("Host", "")).split(",")[0]
        name = (host[1:].split("]")[0] if host.startswith("[") else host.split(":")[0]).rstrip(".")
        if not any(fnmatch(name.lower(), known.lower().rstrip(".")) for known in allowed):
            refusal = (
                f"Regression Lab was not started under the name “{name}”.\n\n"
                "Use the address that it printed when it started. To serve it under this name "
                "too, start it with\n\n"
                f"    regression-lab --classroom {st.get_option('server.address')} {name}\n"
            )
            return await PlainTextResponse(refusal, 403)(scope, receive, send)

        async def send_with_scripts(message: Message) -> None:
            if message["type"] == "http.response.start":
                del MutableHeaders(scope=message)["Content-Length"]
            elif body := message.get("body"):
                message["body"] = body.replace(b"<head>", b"<head>" + assets.first_in_head(), 1)
            await send(message)

        for header in ("Accept-Encoding", "If-None-Match", "If-Modified-Since"):
            del MutableHeaders(scope=scope)[header]  # the page is wanted whole, and as plain text
        return await self.app(scope, receive, send_with_scripts)

    async def upload(self, scope: Scope, receive: Receive, send: Send) -> None:
        """A large file is left unread, in the browser, until there is room for it to arrive."""
        stated = int(Headers(scope=scope).get("Content-Length", limits.FILE_BYTES))
        size = min(stated, limits.FILE_BYTES) * (stated > budget.SMALL_FILE)
        while self.arriving + size > budget.ARRIVING:
            await asyncio.sleep(0.1)
        self.arriving += size
        try:
            await self.app(scope, lambda: asyncio.wait_for(receive(), STALLED), send)
        finally:
            self.arriving -= size


@asynccontextmanager
async def starting(_: st.App) -> AsyncIterator[None]:
    threading.Thread(target=_get_ready, daemon=True).start()
    yield


def _get_ready() -> None:
    """While the browser opens, does the slow things that its first page would wait for."""
    if not st.get_option("server.headless"):
        host, port = st.get_option("server.address"), st.get_option("server.port")
        host = "localhost" if host in (None, "0.0.0.0", "::") else host
        scheme = "https" if st.get_option("server.sslCertFile") else "http"
        url = f"{scheme}://{f'[{host}]' if ':' in host else host}:{port}/"
        url += st.get_option("server.baseUrlPath").strip("/")
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    assets.compressed(assets.PLOTLY.name)
    for module in FIRST_NEEDED:
        import_module(module)
    gc.freeze()  # what is loaded stays, so no collection need go over it again
