"""The Flask application."""

from flask import Flask, Response
from flask_cors import CORS

from turnwright.api import downloads, routes, routing
from turnwright.api.errors import handle_errors
from turnwright.engine import limits
from turnwright.store.combats import Store

__all__ = ["create_app", "routes"]
PREFLIGHT_SECONDS = 7200  # The most that Chromium honours.


def create_app(store: Store, key: str) -> Flask:
    app = Flask("turnwright", static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = limits.REQUEST_BYTES
    app.extensions["turnwright"] = routing.Service(store, key)
    app.register_blueprint(routing.blueprint)
    app.register_blueprint(downloads.blueprint)
    handle_errors(app)
    # Any page can reach a local server whatever we say, so the key is the guard. There are no cookies.
    CORS(app, send_wildcard=True, max_age=PREFLIGHT_SECONDS, allow_private_network=True)
    app.after_request(_protect)
    return app


def _protect(response: Response) -> Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers.setdefault("Cache-Control", "no-store")
    return response
