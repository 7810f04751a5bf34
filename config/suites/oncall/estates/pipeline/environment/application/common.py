"""What the pipeline's programs share."""

import json
import os
import socket
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def log(level, text):
    print(time.strftime("%F %T"), level, text, flush=True)


class Queue:
    """A connection to beanstalkd."""

    def __init__(self):
        self.socket = socket.create_connection(("127.0.0.1", int(os.environ["QUEUE_PORT"])))
        self.replies = self.socket.makefile("rb")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.replies.close()
        self.socket.close()

    def ask(self, command, body=None):
        """Gives the words of the reply, and its body if it has one."""
        self.socket.sendall(command.encode() + b"\r\n" + (b"" if body is None else body + b"\r\n"))
        words = self.replies.readline().decode().split()
        if not words:
            raise ConnectionError("the queue closed the connection")
        return words, self.replies.read(int(words[-1]) + 2)[:-2] if words[0] in ("OK", "FOUND", "RESERVED") else None

    def put(self, body):
        words, _ = self.ask(f"put 100 0 120 {len(body)}", body)
        if words[0] != "INSERTED":
            raise ConnectionError(f"the queue answered {words[0]}")
        return int(words[1])


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def answer(self, status, value):
        body = json.dumps(value, default=str).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def holds(self, token):
        return self.headers["Authorization"] == "Bearer " + os.environ[token]

    def log_message(self, form, *values):
        log("INFO", form % values)


def serve(port, handler):
    ThreadingHTTPServer.request_queue_size = 128
    log("INFO", f"listening on port {port}")
    ThreadingHTTPServer(("127.0.0.1", int(port)), handler).serve_forever()


def warehouse(role):
    import psycopg2

    return psycopg2.connect(
        host="127.0.0.1", port=os.environ["DB_PORT"], dbname=os.environ["DB_NAME"], user=role, password=os.environ[role.upper() + "_PASSWORD"]
    )
