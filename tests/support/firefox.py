"""A stock Firefox, driven over WebDriver BiDi. Playwright needs a build of its own."""

import json
import re
import subprocess
from contextlib import contextmanager
from itertools import count

from sample_games import eventually
from websocket import create_connection


class Tab:
    """As much of Playwright's page as the published site's tests use."""

    def __init__(self, address):
        self._socket, self._numbers = (
            create_connection(f"{address}/session", 120, suppress_origin=True),
            count(),
        )
        self._call("session.new", capabilities={})
        self._context = self._call("browsingContext.create", type="tab")["context"]

    def _call(self, method, **params):
        self._socket.send(
            json.dumps({"id": (number := next(self._numbers)), "method": method, "params": params})
        )
        while (answer := json.loads(self._socket.recv())).get("id") != number:
            pass
        assert answer["type"] == "success", answer
        return answer["result"]

    def goto(self, url):
        self._call("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def reload(self):
        self._call("browsingContext.reload", context=self._context, wait="complete")

    def evaluate(self, function, argument=None):
        expression = f"(async () => JSON.stringify(await ({function})({json.dumps(argument)}) ?? null))()"
        done = self._call(
            "script.evaluate", expression=expression, target={"context": self._context}, awaitPromise=True
        )
        assert done["type"] == "success", done["exceptionDetails"]["text"]
        return json.loads(done["result"]["value"])


@contextmanager
def firefox_tab(program, profile):
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(
        command, stderr=subprocess.STDOUT, stdout=(log := (profile / "log.txt").open("w"))
    ) as process:
        try:
            yield Tab(eventually(lambda: re.search(r"ws://\S+(?=\n)", (profile / "log.txt").read_text()))[0])
        finally:
            process.terminate()
            log.close()
