"""A running `puzzlingo serve` on loopback, and requests to it."""

import json
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlsplit

from tests.support.suites import PATIENCE, started

ENDLESS = "{ in(P,1..14) } = 1 :- P = 1..15. :- in(P,H), in(Q,H), P < Q.\n"


class Door(NamedTuple):
    """One room of a server."""

    link: str
    teacher: str = ""

    @property
    def key(self):
        return self.link.partition("?key=")[2]

    @contextmanager
    def opened(self, page, body=None, **headers):
        """The response. A header of None is left out."""
        url = urlsplit(self.link)
        headers = {"Authorization": f"Bearer {self.key}", "Visitor": "one"} | headers
        sent = {name: value for name, value in headers.items() if value is not None}
        with closing(HTTPConnection(url.netloc, timeout=PATIENCE)) as connection:
            path = page if page.startswith("/") else url.path + page
            connection.request("GET" if body is None else "POST", path, body, sent)
            with connection.getresponse() as response:
                yield response

    def fetch(self, page, body=None, **headers):
        """The status and the text."""
        with self.opened(page, body, **headers) as response:
            return response.status, response.read().decode()

    def class_page(self):
        return self.fetch(self.teacher.rpartition("/")[2], Authorization=None)[1]

    def job(self, command, text, visitor="one", **fields):
        """A context with the response, whose lines are the events."""
        return self.opened("jobs", request(command, text, **fields), Visitor=visitor)

    def ask(self, *arguments, **fields):
        """All the events of a job, but for its progress."""
        with self.job(*arguments, **fields) as response:
            assert response.status == 200, response.read()
            return [e for e in map(json.loads, response) if not e.keys() & {"doing", "ahead"}]


def request(command, text, **fields):
    return json.dumps({"command": command, "files": [["own.lp", text]], **fields})


def html(events):
    return "".join(event.get("html", "") for event in events)


def until(response, words):
    """Read events until one has these words."""
    assert any(words in line.decode() for line in response)


@contextmanager
def serving(home, *folders, flags=(), env=None):
    """The process, and a door for each folder or else for the workbench. Keys go into `home`."""
    argv = ["serve", "--port", 0, "-j", 1, *flags, *(w for each in folders for w in ("-a", each))]
    own = dict.fromkeys(("XDG_STATE_HOME", "HOME"), str(home))
    with started(*argv, *["--no-browser"] * (not env), env=own | (env or {})) as process:
        links = [process.stdout.readline().strip() for _ in folders or [None]]
        assert all(links), process.stderr.read()
        said = (line.split()[-1] for line in process.stderr if "for you alone" in line)
        yield process, *(Door(link, next(said) if folders else "") for link in links)
