"""Life behind a proxy: the public address, and a log of requests."""

import logging
import time
from collections.abc import Iterable
from urllib.parse import quote, urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response, g, request

logger = logging.getLogger("turnwright.requests")


def at_public_url(app: WSGIApplication, url: str) -> WSGIApplication:
    """Links are made under `url`, whether or not the proxy takes its path off each request."""
    public = urlsplit(url)
    prefix = public.path.rstrip("/")

    def mounted(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ.get("PATH_INFO", "")
        if f"{path}/".startswith(f"{prefix}/"):
            path = path.removeprefix(prefix)
        place = {"wsgi.url_scheme": public.scheme, "HTTP_HOST": public.netloc}
        environ.update(place, SCRIPT_NAME=prefix, PATH_INFO=path)
        return app(environ, start_response)

    return mounted


def log_requests(app: Flask) -> None:
    """One line each, with no query and no header, so that no key can land in it."""
    logger.setLevel(logging.INFO)

    @app.before_request
    def note_the_time() -> None:
        g.began = time.perf_counter()

    @app.after_request
    def write_line(response: Response) -> Response:
        who = (quote(request.remote_addr or "-", safe=":"), quote(g.get("owner") or "-", safe=":"))
        what = (quote(request.method), quote(request.path), response.status_code)
        logger.info("%s %s %s %s %d %.0f ms", *who, *what, (time.perf_counter() - g.began) * 1000)
        return response
