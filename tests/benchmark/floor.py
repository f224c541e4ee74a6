"""The floor: a bare Flask route under waitress that makes one durable SQLite write and returns 4 KB."""

import socket
import sqlite3
import sys

import waitress
from flask import Flask

ANSWER = b" " * 4096
app = Flask(__name__)
database = sqlite3.connect(sys.argv[1], check_same_thread=False)
database.executescript(
    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE clicks (body BLOB)"
)


@app.post("/")
def click():
    with database:
        database.execute("INSERT INTO clicks VALUES ('next')")
    return ANSWER


listener = socket.create_server(("127.0.0.1", 0))
print(listener.getsockname()[1], flush=True)
waitress.serve(app, sockets=[listener])
