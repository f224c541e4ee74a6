"""The Flask application."""

from flask import Flask, Response
from flask_cors import CORS

from turnwright.api import downloads, pages, routes, routing, sharing
from turnwright.api.errors import handle_errors
from turnwright.engine import limits
from turnwright.store.combats import Store

__all__ = ["create_app", "routes", "sharing"]
PAGE_POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"
PREFLIGHT_SECONDS = 7200  # The most that Chromium honours.


def create_app(store: Store, key: str) -> Flask:
    app = Flask("turnwright", static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = limits.REQUEST_BYTES
    app.extensions["turnwright"] = routing.Service(store, key)
    app.register_blueprint(routing.blueprint)
    app.register_blueprint(downloads.blueprint)
    app.register_blueprint(pages.blueprint)
    handle_errors(app)
    # Any page can reach a local server whatever we say, so the key is the guard. There are no cookies.
    CORS(app, send_wildcard=True, max_age=PREFLIGHT_SECONDS, allow_private_network=True)
    app.after_request(_protect)
    return app


def _protect(response: Response) -> Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    if response.mimetype == "text/html":
        response.headers["Content-Security-Policy"] = PAGE_POLICY
        response.headers["Referrer-Policy"] = "no-referrer"
    response.headers.setdefault("Cache-Control", "no-store")
    return response
