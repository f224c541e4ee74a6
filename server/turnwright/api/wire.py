"""JSON in and out."""

import json
from typing import Any

import msgspec
from flask import Response, request
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge

from turnwright.engine import limits

_encode = msgspec.json.Encoder().encode


def answer(body: Any, status: int = 200) -> Response:
    return Response(_encode(body), status, content_type="application/json")


def body_bytes() -> bytes:
    """Werkzeug cuts a chunked body short at its limit without a word, so that limit is one byte more."""
    request.max_content_length = limits.REQUEST_BYTES + 1
    if len(data := request.get_data()) > limits.REQUEST_BYTES:
        raise RequestEntityTooLarge
    return data


def json_body() -> Any:
    # The standard parser lets NaN and lone surrogates through, so the error can name their field.
    try:
        return json.loads(body_bytes())
    except RecursionError:
        raise BadRequest("The body is nested too deeply to be read as JSON.") from None
    except ValueError as error:
        raise BadRequest(f"The body is not valid JSON: {error}.") from None
