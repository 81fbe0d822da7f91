"""A headless Firefox, driven over its Marionette protocol on loopback."""

import json
import socket
import subprocess
import time
from contextlib import contextmanager

from report.browsing import PATIENCE_SECONDS, Browser

# WebDriver's codes for keys that are not characters.
KEYS = {"Tab": "\ue004", "Enter": "\ue006", "End": "\ue010", "Escape": "\ue00c"}


@contextmanager
def launch(program, profile):
    (profile / "user.js").write_text('user_pref("marionette.port", 0);\n')
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile, "--window-size=1280,900"]
    port, deadline = profile / "MarionetteActivePort", time.monotonic() + PATIENCE_SECONDS
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            while not (port.exists() and port.read_text()):
                assert process.poll() is None and time.monotonic() < deadline, "Firefox did not start."
                time.sleep(0.05)
            with socket.create_connection(("127.0.0.1", int(port.read_text())), PATIENCE_SECONDS) as connection:
                yield Firefox(connection.makefile("rwb"))
        finally:
            process.terminate()


class Firefox(Browser):
    def __init__(self, stream):
        self._stream = stream
        self._receive()
        self.call("NewSession", timeouts={"script": 1000 * PATIENCE_SECONDS})

    def call(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert not error, error
        return result.get("value")

    def _receive(self):
        length = b""
        while (byte := self._stream.read(1)) != b":":
            assert byte, "Firefox has ended."
            length += byte
        return json.loads(self._stream.read(int(length)))

    def load(self, url):
        for address in ("about:blank", url):
            self.call("Navigate", url=address)

    def run(self, script):
        return self.call("ExecuteScript", script=f"return {script}", args=[])

    def send_key(self, key):
        strokes = [{"type": kind, "value": KEYS.get(key, key)} for kind in ("keyDown", "keyUp")]
        self.call("PerformActions", actions=[{"type": "key", "id": "keys", "actions": strokes}])

    def click_at(self, x, y):
        moves = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
        moves += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.call("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": moves}])
