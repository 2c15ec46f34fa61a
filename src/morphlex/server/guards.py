"""What every request passes through."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}


class Guards:
    """Refuses a body over `limit` bytes, and lets the page run nothing but its own files."""

    def __init__(self, app: ASGIApp, limit: int) -> None:
        self._app, self._limit = app, limit
        self._refusal = f"the request is over {limit:,} bytes; send less, or use the command line"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        size = 0

        async def counted() -> Message:
            nonlocal size
            message = await receive()
            if (size := size + len(message.get("body", b""))) > self._limit:
                raise HTTPException(413, self._refusal)
            return message

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        declared = Headers(scope=scope).get("content-length", "") if scope["type"] == "http" else ""
        is_too_long = declared.isdecimal() and float(declared) > self._limit
        app = JSONResponse({"detail": self._refusal}, 413) if is_too_long else self._app
        await app(scope, counted, with_headers)
