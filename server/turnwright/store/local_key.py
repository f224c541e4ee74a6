"""The first-run key: 256 random bits, in a file that only its user can read."""

import os
import secrets
from pathlib import Path


def local_key(folder: Path) -> str:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = folder / "key"
    if not path.exists() or not path.read_text(encoding="ascii").strip():
        with open(
            path, "w", encoding="ascii", opener=lambda name, flags: os.open(name, flags, 0o600)
        ) as file:
            file.write(secrets.token_urlsafe(32) + "\n")
    return path.read_text(encoding="ascii").strip()
