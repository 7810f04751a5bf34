"""How the edge's clients find it and connect to it."""

import http.client
import socket
import ssl
import struct

from users import Failed, User, variables

PORT = int(variables["https_port"])
NET = f"127.0.{variables['net']}"


def host(label: str) -> str:
    return f"{label}.{variables['brand']}.example"


def trusting(*roots: str, certificate: str | None = None) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    for root in roots:
        context.load_verify_locations(f"{root}.pem")
    if certificate:
        context.load_cert_chain(f"{certificate}.pem")
    return context


def resolve(user: User, label: str) -> tuple[str, int]:
    """Asks the estate's DNS, and takes the last address of the answer."""
    question = b"".join(bytes([len(part)]) + part.encode() for part in host(label).split("."))
    with socket.socket(type=socket.SOCK_DGRAM) as link:
        link.settimeout(user.timeout)
        try:
            link.connect((f"{NET}.53", int(variables["dns_port"])))
            link.send(struct.pack("!6H", user.number % 65536, 0x100, 1, 0, 0, 0) + question + struct.pack("!B2H", 0, 1, 1))
            answer = link.recv(512)
        except OSError as error:
            raise Failed(f"DNS gave no answer for {host(label)}: {error}") from error
    if answer[6:8] == b"\0\0" or answer[-4] != 127:
        raise Failed(f"DNS has no address in 127.0.0.0/8 for {host(label)}")
    return socket.inet_ntoa(answer[-4:]), PORT


def connect(user: User, label: str, source: str, tls: ssl.SSLContext) -> http.client.HTTPConnection:
    """A connection for more than one request."""
    connection = http.client.HTTPConnection(host(label), PORT)
    plain = socket.create_connection(resolve(user, label), user.timeout, (source, 0))
    connection.sock = tls.wrap_socket(plain, server_hostname=host(label))
    connection.auto_open = 0
    return connection
