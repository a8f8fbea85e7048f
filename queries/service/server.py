"""Listening on a port."""

import signal
import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from medsense.queries.database import Database
from medsense.queries.service.app import create_app
from medsense.queries.service.settings import Access, Limits
from medsense.schema import store
from medsense.schema.errors import MedsenseError, UsageError

_GRACE_SECONDS = 2
_LONGEST_HEAD = 200_000  # bytes; a query is part of the address


def serve(database: Database, port: int, access: Access, limits: Limits, tell: Callable[[str], None]) -> None:
    """Runs until it is interrupted."""
    if not 0 <= port <= 65535:
        raise UsageError("--port must be between 0 and 65535.")
    with store.read(database.path):
        pass
    config = uvicorn.Config(
        create_app(database, access, limits),
        log_level="warning",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=_GRACE_SECONDS,
        h11_max_incomplete_event_size=_LONGEST_HEAD,
    )
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that temporary folders are removed
    with _listening(access.host, port) as listener, suppress(KeyboardInterrupt):
        host = f"[{access.host}]" if ":" in access.host else access.host
        tell(f"Serving {database.path} at http://{host}:{listener.getsockname()[1]}/ until Ctrl-C.")
        uvicorn.Server(config).run([listener])


def _listening(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise MedsenseError(f"Cannot listen on {host}, port {port}: {error.strerror}. Give another --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer's body waits 40 ms for its head
    return listener
