"""Firefox over WebDriver BiDi. Playwright drives only its own build, not a system's Firefox ESR."""

import json
import os
import re
import shutil
import subprocess
from contextlib import contextmanager

import psutil
import pytest
from websockets.sync.client import connect

KEYS = {"End": "\ue010", "Home": "\ue011", "Left": "\ue012", "Down": "\ue015"}
# Nothing but the page under test is to be loaded.
_PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "browser.newtabpage.enabled": False,
    "browser.newtab.preload": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "extensions.webextensions.remote": False,
    "fission.autostart": False,
    "layout.frame_rate": 10,
    "network.process.enabled": False,
}


class Tab:
    def __init__(self, socket):
        self._socket, self._calls, self.errors = socket, 0, []
        self._call("session.new", capabilities={})
        self._call("session.subscribe", events=["log.entryAdded"])
        self._id = self._call("browsingContext.getTree")["contexts"][0]["context"]

    def _call(self, method, **params):
        self._calls += 1
        self._socket.send(json.dumps({"id": self._calls, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(timeout=120))).get("id") != self._calls:
            if reply["params"].get("level") == "error":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, address, width=1280, height=720):
        size = {"width": width, "height": height}
        self._call("browsingContext.setViewport", context=self._id, viewport=size)
        self._call("browsingContext.navigate", context=self._id, url=address, wait="complete")
        self.until("counter.textContent")

    def reload(self):
        self._call("browsingContext.reload", context=self._id, wait="complete")
        self.until("counter.textContent")

    def value(self, script):
        target = {"context": self._id}
        reply = self._call("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert reply["type"] == "success", reply
        return reply["result"].get("value")

    def until(self, condition):
        self.value(f"new Promise(done => setInterval(() => ({condition}) && done(), 20))")

    def press(self, key):
        strokes = [{"type": kind, "value": KEYS.get(key, key)} for kind in ("keyDown", "keyUp")]
        keyboard = {"type": "key", "id": "keyboard", "actions": strokes}
        self._call("input.performActions", context=self._id, actions=[keyboard])


@contextmanager
def firefox(profile):
    """A tab of a new Firefox. An error in its console fails the test."""
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        end = pytest.fail if os.environ.get("PUZZLINGO_REQUIRE_BROWSER") == "1" else pytest.skip
        end("no Firefox on the PATH")
    profile.mkdir()
    lines = (f'user_pref("{name}", {json.dumps(to)});\n' for name, to in _PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    flags = ["--headless", "--no-remote", "--remote-debugging-port=0", "--profile", profile]
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([program, *flags, "about:blank"], **pipes) as process:
        try:
            found = (re.search(r"ws://\S+", line) for line in process.stderr)
            with connect(f"{next(filter(None, found))[0]}/session", proxy=None) as socket:
                tab = Tab(socket)
                yield tab
                assert not tab.errors
        finally:
            family = psutil.Process(process.pid).children(recursive=True)
            process.kill()
            for child in filter(psutil.Process.is_running, psutil.wait_procs(family, 2)[1]):
                child.kill()
