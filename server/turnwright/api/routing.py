"""Declaring a route once, for Flask and for the OpenAPI file."""

import hmac
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from flask import Blueprint, Response, current_app, request
from marshmallow import Schema, ValidationError
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Unauthorized

from turnwright.api.fields import Text
from turnwright.api.wire import json_body
from turnwright.store.combats import Store

PREFIX = "/api/v1"
LOCAL_OWNER = "local"
Handler = TypeVar("Handler", bound=Callable[..., Response])


@dataclass(frozen=True)
class Service:
    """What the routes work with."""

    store: Store
    key: str


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    handler: Callable[..., Response]
    answers: dict[int, type[Schema] | None]
    body: Schema | None
    query: Schema | None
    keyed: bool
    idempotent: bool


ROUTES: list[Route] = []
blueprint = Blueprint("api", __name__, url_prefix=PREFIX)


def service() -> Service:
    found: Service = current_app.extensions["turnwright"]
    return found


def route(
    method: str,
    path: str,
    answers: dict[int, type[Schema] | None],
    body: Schema | None = None,
    query: Schema | None = None,
    keyed: bool = True,
    idempotent: bool = False,
) -> Callable[[Handler], Handler]:
    """The handler is given `owner`, `body` and `query` where the route has them, already checked."""

    def register(handler: Handler) -> Handler:
        def view(**arguments: Any) -> Response:
            if keyed:
                arguments["owner"] = _owner()
            if "id" in arguments:
                checked_text("id", arguments["id"])
            if query:
                arguments["query"] = query.load(request.args.to_dict())
            if body:
                arguments["body"] = body.load(json_body())
            return handler(**arguments)

        ROUTES.append(Route(method, path, handler, answers, body, query, keyed, idempotent))
        blueprint.add_url_rule(path, handler.__name__, view, methods=[method])
        return handler

    return register


def checked_text(name: str, value: str) -> str:
    try:
        return Text(1).deserialize(value)
    except ValidationError as error:
        raise ValidationError({name: error.messages}) from None


def _owner() -> str:
    given = request.authorization
    if not given or given.type != "bearer" or not given.token:
        message = "Send the key from the connection link, as Authorization: Bearer KEY."
    elif not hmac.compare_digest(given.token.encode(), service().key.encode()):
        message = "That key is not this server's. Paste the connection link that the server printed."
    else:
        return LOCAL_OWNER
    raise Unauthorized(message, www_authenticate=WWWAuthenticate("bearer"))
