"""The application: routes, pages, errors, and staying warm."""

import json
import logging
import mimetypes
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from medsense.queries.database import Database
from medsense.queries.search.lookups import NotFoundError
from medsense.queries.service import routes, sql_routes, tagging_routes
from medsense.queries.service.guard import PAGES, Guard
from medsense.queries.service.settings import Access, Limits
from medsense.queries.service.workers import Workers
from medsense.schema.errors import MedsenseError
from medsense.schema.manifest import MANIFEST

log = logging.getLogger("medsense")

_PAGES = Path(__file__).with_name("pages")
_WATCH_SECONDS = 1.0


def create_app(database: Database, access: Access, limits: Limits) -> FastAPI:
    # FastAPI's own documentation pages load from the network.
    app = FastAPI(title="medsense", version="1", docs_url=None, redoc_url=None, lifespan=_lifespan)
    app.state.database, app.state.limits, app.state.workers = database, limits, Workers()
    for router in (routes.router, sql_routes.router, tagging_routes.router):
        app.include_router(router, prefix="/api")
    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise, and browsers then refuse modules
    app.mount(PAGES, StaticFiles(directory=_PAGES, follow_symlink=True))  # uv installs a checkout as links
    app.add_api_route("/", lambda: FileResponse(_PAGES / "index.html"), include_in_schema=False)
    for kind in (MedsenseError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _refusal)
    app.add_middleware(Guard, access=access)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    stopped = threading.Event()
    threading.Thread(target=_stay_warm, args=(app.state.database, stopped), daemon=True).start()
    await app.state.workers.start_one()
    try:
        yield
    finally:
        stopped.set()
        app.state.workers.stop()


def _stay_warm(database: Database, stopped: threading.Event) -> None:
    """Indexes new data once the writer has paused, so that no request has to wait for that."""
    manifest, seen, warmed = database.path / MANIFEST, None, None
    while not stopped.wait(_WATCH_SECONDS):
        try:
            earlier, seen = seen, manifest.stat().st_mtime_ns
            if earlier == seen != warmed:
                warmed = seen
                database.warm_up()
        except (MedsenseError, OSError) as error:
            log.debug("Not warmed up; the next request will say why: %s", error)


async def _refusal(request: Request, error: Exception) -> Response:
    status, message = 404 if isinstance(error, NotFoundError) else 400, str(error)
    if isinstance(error, HTTPException):
        status, message = error.status_code, error.detail
    elif isinstance(error, RequestValidationError):
        faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}." for fault in error.errors()[:5])
        status, message = 422, " ".join(faults)
    # Escaped to ASCII, since a message can quote half of a surrogate pair.
    return Response(json.dumps({"error": message}), status, media_type="application/json")
