"""A client for bots and scripts. It imports nothing of the server."""

import re
import uuid
from collections.abc import Iterator, Mapping, Sequence
from types import TracebackType
from typing import Any, NotRequired, Self, TypedDict, cast
from urllib.parse import quote, unquote

import requests
from requests.adapters import HTTPAdapter, Retry

Json = Mapping[str, Any]
LINK = re.compile(r"(https?://[^\s#\"'<>]+)#key=([!-~]+?)[\"'>]?(?:\s|$)", re.IGNORECASE)
TRY_AGAIN_ON = (429, 502, 503, 504)


class Act(TypedDict):
    id: str
    combatant: str
    action: str
    status: str
    why: NotRequired[str]


class Step(TypedDict):
    phase: str
    side: str | None
    label: str
    simultaneous: bool
    acts: list[Act]


class Current(TypedDict):
    step: int | None
    combatants: list[str]


class View(TypedDict):
    id: str
    epoch: str
    revision: NotRequired[int]
    turn: str
    system: str
    options: dict[str, Any]
    round: int
    stage: str
    prompt: dict[str, Any] | None
    order: list[Step]
    current: Current | None
    next_up: list[str]
    combatants: list[dict[str, Any]]
    rolls: list[dict[str, Any]]
    effects: list[dict[str, Any]]
    notes: list[dict[str, str]]


class ClientError(Exception):
    """`code` is the API's, or `link`, `unreachable` or `stranger` (what answered is not Turnwright)."""

    def __init__(self, code: str, message: str, status: int | None = None, body: Json | None = None) -> None:
        super().__init__(message)
        self.code, self.status = code, status
        self.fields: dict[str, list[str]] = body["error"].get("fields", {}) if body else {}
        self.view: View | None = body.get("view") if body else None  # Where a `stale` fight stands.


class Client:
    """Every write carries an Idempotency-Key, so one that is retried is applied only once."""

    def __init__(self, link: str, *, timeout: float = 10, retries: int = 3) -> None:
        found = LINK.search(link)
        if not found:
            raise ClientError(
                "link", "That is not a whole connection link, such as http://127.0.0.1:5573/#key=…"
            )
        self.address = found[1].rstrip("/")
        self._timeout = timeout
        self._session = requests.Session()
        self._session.headers["Authorization"] = f"Bearer {quote(unquote(found[2]), safe='+/=')}"
        again = Retry(
            retries,
            allowed_methods=None,
            status_forcelist=TRY_AGAIN_ON,
            backoff_factor=0.25,
            raise_on_status=False,
        )
        self._session.mount(self.address, HTTPAdapter(max_retries=again))

    def health(self) -> dict[str, Any]:
        return cast(dict[str, Any], self._call("GET", "health"))

    def systems(self) -> list[dict[str, Any]]:
        return list(self._call("GET", "systems")["systems"])

    def combats(self) -> list[dict[str, Any]]:
        return list(self._call("GET", "combats")["combats"])

    def order(
        self,
        system: str,
        combatants: Sequence[Json],
        *,
        options: Json | None = None,
        seed: int | str | None = None,
        commands: Sequence[Json] | None = None,
    ) -> View:
        """The first round's order, or the view after `commands`. Nothing is stored."""
        body = _given(system=system, combatants=combatants, options=options, seed=seed, commands=commands)
        return cast(View, self._call("POST", "order", body))

    def put(
        self,
        id: str,
        system: str,
        combatants: Sequence[Json],
        *,
        options: Json | None = None,
        seed: int | str | None = None,
    ) -> View:
        """Create a combat, or bring its system and roster into line."""
        body = _given(system=system, combatants=combatants, options=options, seed=seed)
        return cast(View, self._call("PUT", _path(id), body))

    def get(self, id: str, *, as_players: bool = False) -> View:
        return cast(View, self._call("GET", _path(id) + "?as=players" * as_players))

    def send(
        self,
        id: str,
        *commands: Json | str,
        if_turn: str | None = None,
        if_round: int | None = None,
        revision: int | None = None,
    ) -> View:
        """Apply all the commands or none. `"next"` is short for `{"type": "next"}`."""
        listed = [{"type": command} if isinstance(command, str) else command for command in commands]
        body = _given(commands=listed, if_turn=if_turn, if_round=if_round, revision=revision)
        return cast(View, self._call("POST", f"{_path(id)}/commands", body))

    def log(self, id: str, *, after: int = 0) -> Iterator[dict[str, Any]]:
        page = {"next": after}
        while page["next"] is not None:
            page = self._call("GET", f"{_path(id)}/log?after={page['next']}")
            yield from cast(list[dict[str, Any]], page["entries"])

    def delete(self, id: str) -> None:
        """A combat that is already gone is no error, since a retry would find it so."""
        try:
            self._call("DELETE", _path(id))
        except ClientError as error:
            if error.code != "unknown":
                raise

    def close(self) -> None:
        self._session.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        self.close()

    def _call(self, method: str, path: str, body: Json | None = None) -> Any:
        headers = {"Idempotency-Key": uuid.uuid4().hex} if body else {}
        url = f"{self.address}/api/v1/{path}"
        try:
            response = self._session.request(method, url, json=body, headers=headers, timeout=self._timeout)
        except requests.exceptions.SSLError as error:
            raise ClientError(
                "unreachable", f"No secure connection to {self.address} could be made."
            ) from error
        except requests.exceptions.InvalidJSONError as error:
            raise ClientError("invalid", f"The request cannot be written as JSON: {error}.") from error
        except requests.RequestException as error:
            raise ClientError(
                "unreachable", f"Nothing answers at {self.address}. Is Turnwright running?"
            ) from error
        if response.status_code == 204:
            return None
        try:
            answer = response.json()
            if response.ok and isinstance(answer, dict):
                return answer
            code, message = answer["error"]["code"], answer["error"]["message"]
        except (ValueError, LookupError, TypeError):
            message = f"What answers at {self.address} is not Turnwright (HTTP {response.status_code})."
            raise ClientError("stranger", message, response.status_code) from None
        raise ClientError(code, message, response.status_code, answer)


def _given(**fields: Any) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


def _path(id: str) -> str:
    return f"combats/{quote(id, safe='')}"
