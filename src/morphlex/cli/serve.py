"""`morphlex serve`."""

import socket
from pathlib import Path
from typing import Annotated

import typer

import morphlex
from morphlex.cli import options
from morphlex.errors import InputError, require_extra


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None, typer.Option(help="A name under which other machines reach this one.")
    ] = None,
    index: Annotated[Path | None, typer.Option(help="An index, for the page's search box.")] = None,
) -> None:
    """Serve a page for exploring text, and its JSON API."""
    require_extra("serve", "fastapi", "uvicorn")
    import uvicorn

    from morphlex.server.api import LOOPBACK, create_app

    name = f"[{host}]" if ":" in host else host
    app = create_app(
        None if index is None else morphlex.Index.open(index),
        [*LOOPBACK, name, *(allow_host or ())],
    )
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise InputError(
            f"can't listen on {name}:{port} ({error.strerror}); choose another --port"
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    options.say(f"serving on http://{name}:{listener.getsockname()[1]}/")
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
