"""`turnwright serve`."""

import errno
import logging
import os
import re
import signal
import socket
import sys
import threading
import webbrowser
from pathlib import Path
from urllib.parse import quote

import click
import platformdirs
from sqlalchemy import URL
from waitress.server import create_server

from turnwright import __version__
from turnwright.api.app import create_app
from turnwright.store.combats import Store
from turnwright.store.database import Database, StoreError
from turnwright.store.local_key import local_key

# What a Bearer header can carry.
KEY_SHAPE = re.compile(r"[A-Za-z0-9._~+/-]+=*")
EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


@click.command()
@click.option(
    "--host", default="127.0.0.1", envvar="TURNWRIGHT_HOST", show_default=True, help="Address to listen on."
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=5573,
    envvar="TURNWRIGHT_PORT",
    show_default=True,
    help="Port to listen on; 0 takes any free one.",
)
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=lambda: platformdirs.user_data_path("turnwright", appauthor=False),
    envvar="TURNWRIGHT_DATA",
    help="Folder for the key and the combats.  [default: your user's data folder]",
)
@click.option(
    "--database", metavar="URL", envvar="TURNWRIGHT_DATABASE", help="Keep the combats here instead."
)
@click.option(
    "--no-browser",
    is_flag=True,
    envvar="TURNWRIGHT_NO_BROWSER",
    help="Do not open the console on the first run.",
)
def serve(host: str, port: int, data: Path, database: str | None, no_browser: bool) -> None:
    """Run the server, and print the link that connects a VTT to it.

    Each flag is also a variable, such as TURNWRIGHT_PORT. TURNWRIGHT_KEY sets the key.

    \b
    Examples:
      turnwright serve
      turnwright serve --port 6100 --data ~/campaign --no-browser
    """
    listener = _listen(host, port)
    data = data.expanduser()
    is_first_run = not database and not (data / "turnwright.db").exists()
    try:
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        key = os.environ.get("TURNWRIGHT_KEY", "").strip() or local_key(data)
        store = Store(Database(database or URL.create("sqlite", database=str(data / "turnwright.db"))))
    except OSError as error:
        raise click.ClickException(f"Cannot use the data folder {data}: {error.strerror}.") from None
    except StoreError as error:
        raise click.ClickException(str(error)) from None
    if not KEY_SHAPE.fullmatch(key):
        raise click.ClickException("The key may hold only letters, digits and - . _ ~ + /.")

    server = create_server(create_app(store, key), sockets=[listener], ident="turnwright")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # A moment's queue is no news to a GM.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    address = _address(host, listener.getsockname()[1])
    link = f"{address}/#key={quote(key, safe='')}"
    _welcome(address, link, database or data)
    if is_first_run and not no_browser and _has_a_screen():
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
    try:
        server.run()
    finally:
        store.database.close()


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"Port {port} is in use, perhaps by another Turnwright. Stop it, or use --port."
        else:
            message = f"Cannot listen on {host}, port {port}: {error.strerror}."
        raise click.ClickException(message) from None


def _address(host: str, port: int) -> str:
    host = EVERY_ADDRESS.get(host, host)
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def _has_a_screen() -> bool:
    """Without one, a text browser would take over the terminal."""
    return sys.platform != "linux" or bool({"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & os.environ.keys())


def _welcome(address: str, link: str, kept_in: Path | str) -> None:
    link = click.style(link, bold=True)
    click.echo(
        f"Turnwright {__version__} is running. Ctrl+C stops it; combats are kept in {kept_in}.\n\n"
        f"Connection link (it holds your key, so keep it from the players):\n\n    {link}\n\n"
        "Open it in a browser to try a fight.\n\n"
        "In Foundry VTT:\n"
        f"  1. Add-on Modules > Install Module, with the manifest URL {address}/foundry/module.json\n"
        f"     (on a hosted Foundry, upload {address}/foundry/turnwright.zip instead).\n"
        "  2. Enable Turnwright in your world, and paste the connection link into its settings.\n"
        "  3. Pick an initiative system in the combat tracker.\n\n"
        f"For Roll20, the GM's browser extension is at {address}/roll20/chrome.zip (or firefox.zip)."
    )
