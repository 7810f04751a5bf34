"""The HTTP server and client of the company's programs."""

import os
import signal
import socket
import threading
import time

stopping = threading.Event()
last_request = 0.0
signal.signal(signal.SIGTERM, lambda *_: os._exit(0))


def call(host, port, path="/", key=""):
    """Returns the status and the text. The status is 502 if there was no answer."""
    try:
        with socket.create_connection((host, port), 10) as connection:
            connection.sendall(f"GET {path} HTTP/1.0\r\nX-Key: {key}\r\n\r\n".encode())
            head, _, text = connection.makefile("rb").read().decode().partition("\r\n\r\n")
            return int(head.split()[1]), text.strip()
    except (OSError, IndexError) as fault:
        return 502, f"cannot reach {host}:{port}: {fault}"


def serve(handle, port=8080, ready=lambda: True, graceful=False, tls=None):
    """handle(path, headers, body) gives the status and the text. A graceful server stops only once requests have ceased."""
    listener = socket.create_server(("", port))
    if graceful:
        signal.signal(signal.SIGTERM, lambda *_: threading.Thread(target=stop_when_idle).start())
    print("listening on port", port, flush=True)
    while True:
        threading.Thread(target=answer, args=[listener.accept()[0], handle, ready, tls], daemon=True).start()


def stop_when_idle():
    global last_request
    stopping.set()
    last_request = time.monotonic()
    while time.monotonic() - last_request < 2:
        time.sleep(0.2)
    os._exit(0)


def answer(connection, handle, ready, tls):
    global last_request
    try:
        with tls.wrap_socket(connection, server_side=True) if tls else connection as client, client.makefile("rb") as stream:
            path = stream.readline().decode().split()[1]
            lines = iter(lambda: stream.readline().decode().strip(), "")
            headers = {name.lower(): value.strip() for name, _, value in (line.partition(":") for line in lines)}
            if path == "/ready":
                status, text = (200, "ready") if ready() and not stopping.is_set() else (503, "not ready")
            else:
                if not headers.get("user-agent", "").startswith("kube-probe"):
                    last_request = time.monotonic()
                status, text = handle(path, headers, stream.read(int(headers.get("content-length", 0))))
                if status >= 500:
                    print(status, path, text, flush=True)
            kind = "application/json" if text.startswith("{") else "text/plain"
            client.sendall(f"HTTP/1.0 {status} -\r\nContent-Type: {kind}\r\n\r\n{text}\n".encode())
    except (OSError, IndexError):
        pass
