"""Declaring a route once, for Flask and for the OpenAPI file."""

import hmac
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NoReturn, TypeVar

from flask import Blueprint, Response, current_app, request
from marshmallow import Schema, ValidationError
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import NotFound, Unauthorized

from turnwright.api.fields import Text
from turnwright.api.wire import json_body
from turnwright.store.combats import Store

PREFIX = "/api/v1"
LOCAL_OWNER = "local"
FILE = Schema()  # In place of a body's schema: the handler reads the bytes itself.
T = TypeVar("T")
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
            if body and body is not FILE:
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


def found(value: T | None, id: str) -> T:
    """`value`, which is None when there is no such combat."""
    if value is None:
        raise NotFound(f"There is no combat “{id}” under this key. Create it with PUT.")
    return value


def bearer_token() -> str:
    given = request.authorization
    if not given or given.type != "bearer" or not given.token:
        refuse_key("Send the key from the connection link, as Authorization: Bearer KEY.")
    return given.token


def refuse_key(message: str) -> NoReturn:
    raise Unauthorized(message, www_authenticate=WWWAuthenticate("bearer"))


def _owner() -> str:
    if not hmac.compare_digest(bearer_token().encode(), service().key.encode()):
        refuse_key("That key is not this server's. Paste the connection link that the server printed.")
    return LOCAL_OWNER
