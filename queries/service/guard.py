"""Who may ask, and how much they may send."""

import re
import secrets
from dataclasses import dataclass

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from medsense.queries.service.settings import Access

MAX_BODY_BYTES = 20_000_000
PAGES = "/pages"

_TOO_LARGE = 413, f"The request is over the limit of {MAX_BODY_BYTES:,} bytes."
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([^:/@\s]+))(?::\d+)?")
_RESPONSE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


@dataclass
class Guard:
    app: ASGIApp
    access: Access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        # The pages hold no data, and must load in order to ask for the token.
        is_page = scope["path"] == "/" or scope["path"].startswith(f"{PAGES}/")
        send = _with_headers(send, _RESPONSE_HEADERS | {"Cache-Control": "no-cache" if is_page else "no-store"})
        if refusal := self._refusal(Headers(scope=scope), is_page):
            status, message = refusal
            challenge = {"WWW-Authenticate": "Bearer"} if status == 401 else None
            return await JSONResponse({"error": message}, status, challenge)(scope, receive, send)
        return await self.app(scope, _limited(receive), send)

    def _refusal(self, headers: Headers, is_page: bool) -> tuple[int, str] | None:
        host = headers.get("host", "").lower()
        name = _HOST.fullmatch(host)
        if not name or not self.access.answers_to(name[1] or name[2]):
            return 403, "The Host header names another machine. Behind a proxy, give --allow-host."
        is_foreign = headers.get("origin", f"http://{host}").lower() not in (f"http://{host}", f"https://{host}")
        if is_foreign or (not is_page and headers.get("sec-fetch-site") in ("cross-site", "same-site")):
            return 403, "Pages from another origin may not use this service."
        if not is_page and not self._has_token(headers):
            return 401, "Send the service's token in the header `Authorization: Bearer TOKEN`."
        return _TOO_LARGE if int(headers.get("content-length", 0)) > MAX_BODY_BYTES else None

    def _has_token(self, headers: Headers) -> bool:
        if self.access.token is None:
            return True
        scheme, _, given = headers.get("authorization", "").partition(" ")
        return scheme.lower() == "bearer" and secrets.compare_digest(given.strip().encode(), self.access.token.encode())


def _limited(receive: Receive) -> Receive:
    """A chunked body does not announce its size."""
    size = 0

    async def counted() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        if size > MAX_BODY_BYTES:
            raise HTTPException(*_TOO_LARGE)
        return message

    return counted


def _with_headers(send: Send, headers: dict[str, str]) -> Send:
    async def sent(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message).update(headers)
        await send(message)

    return sent
