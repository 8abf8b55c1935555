"""A real server in its own process."""

import http.client
import json
import re
import subprocess
import sys

NAME = "referee.test"
"""Mapped to loopback in the browser. Unlike 127.0.0.1 it is not a secure context, just as a laptop's address is not."""


class Server:
    def __init__(self, folder, flags=("--no-browser",), source=None):
        """`source` is a folder with another version of the product."""
        self.folder, self.flags, self.source, self.port = folder, flags, source, 0
        self.start()

    def _launch(self, arguments):
        """Gives the lines that it prints."""
        command = [sys.executable, "-m", "referee", *arguments]
        self.process = subprocess.Popen(command, cwd=self.source, stdout=subprocess.PIPE, text=True)
        return self.process.stdout

    def start(self):
        arguments = ["serve", "--host", "127.0.0.1", "--port", str(self.port)]
        arguments += [*self.flags, "--allow-host", NAME, "--data", str(self.folder)]
        link = next(found for line in self._launch(arguments) if (found := re.search(r":(\d+)(/\?host=\w+)", line)))
        self.port = int(link[1])
        self.url = f"http://{NAME}:{self.port}"
        self.host_link = self.url + link[2]

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def call(self, token, path, body=None):
        """One JSON request; returns its status and answer."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            headers = {"Authorization": f"Bearer {token}"}
            connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
            response = connection.getresponse()
            return response.status, json.loads(response.read())
        finally:
            connection.close()
