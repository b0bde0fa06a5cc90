"""The keys of a room's links. They are kept among the user's own files, never in an assignment."""

import json
import secrets
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_state_path

from solvers.base.errors import InputError, Place
from solvers.base.files import exists, write_atomically
from solvers.base.text import read_text


class Keys(NamedTuple):
    """All that a room keeps from one start to the next."""

    student: str
    teacher: str
    seal: str  # for counterexamples; it is never renewed, so that kept ones stay good
    port: int = 0  # the last, since a browser keeps its work by the port too

    def save(self, subject: str) -> None:
        path = _path(subject)
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        write_atomically(path, json.dumps({"for": subject, **self._asdict()}, indent=2) + "\n")
        path.chmod(0o600)


def keys_of(subject: str, renew: bool) -> Keys:
    """Those that were saved under this name, or new ones."""
    new, path = Keys(_random(), _random(), _random()), _path(subject)
    if not exists(path):
        return new
    try:
        saved = json.loads(read_text(path))
        old = Keys(saved["student"], saved["teacher"], saved["seal"], int(saved["port"]))
    except (ValueError, LookupError, TypeError):
        old = None
    if old and all(type(key) is str and key for key in old[:3]):
        return new._replace(seal=old.seal, port=old.port) if renew else old
    if renew:
        return new
    raise InputError("these keys are damaged; --new-keys makes others", Place(str(path)))


def _random() -> str:
    return secrets.token_hex(16)


def _path(subject: str) -> Path:
    name = sha256(subject.encode(errors="replace")).hexdigest()[:16]
    return user_state_path("puzzlingo", appauthor=False) / "keys" / f"{name}.json"
