"""A small client for the cluster's API, for scripts that must not pay for a start of kubectl with each request."""

import http.client
import json
import os
import ssl
import threading
from base64 import b64decode
from typing import Any


class Refusal(Exception):
    """The API server answered with an error."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Client:
    """Acts as the current user of a kubeconfig that is written in JSON. Threads may share it."""

    def __init__(self, path: str = "~/.kube/config") -> None:
        with open(os.path.expanduser(path)) as file:
            config = json.load(file)
        self.token = config["users"][0]["user"]["token"]
        authority = b64decode(config["clusters"][0]["cluster"]["certificate-authority-data"])
        self.trust = ssl.create_default_context(cadata=authority.decode())
        self.own = threading.local()

    def call(self, method: str, path: str, body: Any = None, headers: dict[str, str] | None = None) -> Any:
        """A PATCH is a merge patch. An answer that is not JSON, such as a log, comes back as text."""
        reply = self.send(method, path, body, headers or {})
        text = reply.read().decode(errors="replace")
        answer = json.loads(text) if reply.getheader("Content-Type") == "application/json" else text
        if reply.status >= 400:
            raise Refusal(reply.status, answer["message"] if isinstance(answer, dict) else text)
        return answer

    def get(self, path: str) -> Any:
        return self.call("GET", path)

    def send(self, method: str, path: str, body: Any, headers: dict[str, str]) -> http.client.HTTPResponse:
        if getattr(self.own, "connection", None) is None:
            self.own.connection = http.client.HTTPSConnection("127.0.0.1", 6443, context=self.trust)
        kind = "application/merge-patch+json" if method == "PATCH" else "application/json"
        try:
            self.own.connection.request(
                method,
                path,
                None if body is None else json.dumps(body),
                {"Authorization": "Bearer " + self.token, "Content-Type": kind, **headers},
            )
            return self.own.connection.getresponse()
        except OSError:
            self.own.connection = None
            raise
