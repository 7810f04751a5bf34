"""Usage: run_terraform.py PROGRAM ARGUMENT... Runs tofu or terraform with the real AWS provider, at a fraction of the cost.

Left alone, the tool hashes the provider's 1.3 GB, starts it several times, and has it describe every resource type, in each
command. Here the tool attaches to a relay. That answers with the saved schemas of the types that the files name, and passes
every other call unchanged to one provider process for each distinct provider configuration.
"""
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading

PROVIDER = "/opt/aws-provider"
SCHEMAS = "/opt/aws/schemas/"
HANDSHAKE = {
    "TF_PLUGIN_MAGIC_COOKIE": "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
    "PLUGIN_PROTOCOL_VERSIONS": "5",
}
# Unless told otherwise, a provider writes megabytes of traces for the tool to drop.
QUIET = dict.fromkeys(("TF_LOG_SDK", "TF_LOG_PROVIDER_AWS", "TF_LOG_SDK_PROTO", "TF_LOG_SDK_FRAMEWORK", "TF_LOG_SDK_MUX"), "off")
UNLIMITED = [("grpc.max_receive_message_length", -1), ("grpc.max_send_message_length", -1)]
TYPE_NAME = re.compile(rb"aws_[a-z0-9_]+")
# How the provider says that AWS took its call, and then never showed the outcome. Only an emulator does that.
NEVER_SHOWN = re.compile(rb"couldn't find resource|timeout while waiting for state")
NEED_NO_PROVIDER = {"", "init", "get", "fmt", "version", "output"}


def read_number(data: bytes, at: int) -> tuple[int, int]:
    number = shift = 0
    while True:
        byte = data[at]
        at += 1
        number |= (byte & 127) << shift
        shift += 7
        if byte < 128:
            return number, at


def keep_types(message: bytes, types: set[bytes]) -> bytes:
    """A protobuf message without those entries of its maps whose key is another resource type."""
    kept, at = [], 0
    while at < len(message):
        start = at
        tag, at = read_number(message, at)
        length, at = read_number(message, at)
        wanted = True
        if tag & 7 == 2:
            if length and message[at] == 10:
                size, key = read_number(message, at + 1)
                name = message[key:key + size]
                wanted = not name.startswith(b"aws_") or name in types
            at += length
        if wanted:
            kept.append(message[start:at])
    return b"".join(kept)


def named_types(folder: str, arguments: list[str]) -> set[bytes] | None:
    """The types in the code, the state and a saved plan. None if some may lie out of sight, as in a remote state."""
    data = os.path.join(folder, os.environ.get("TF_DATA_DIR", ".terraform"))
    if os.path.exists(os.path.join(data, "terraform.tfstate")) or "providers" in arguments:
        return None
    folders = {folder}
    try:
        with open(os.path.join(data, "modules/modules.json")) as modules:
            folders.update(os.path.join(folder, module["Dir"]) for module in json.load(modules)["Modules"])
    except (OSError, ValueError, KeyError):
        pass
    files = {os.path.join(folder, argument.split("=", 1)[-1]) for argument in arguments}
    for top in {os.path.normpath(path) for path in folders}:
        for place, _, names in os.walk(top):
            files.update(os.path.join(place, name) for name in names if re.search(r"\.(tf|tofu)", name))
    types = set(TYPE_NAME.findall(os.fsencode(" ".join(arguments))))
    for file in filter(os.path.isfile, files):
        try:
            with open(file, "rb") as opened:
                content = opened.read()
            if content.startswith(b"PK"):
                import zipfile

                with zipfile.ZipFile(file) as plan:
                    content = b" ".join(map(plan.read, plan.namelist()))
        except Exception:
            return None
        types.update(TYPE_NAME.findall(content))
    return types


class Relay:
    """The tool opens one connection for each instance of the provider."""

    def __init__(self, folder: str, types: set[bytes] | None) -> None:
        self.folder, self.types = folder, types
        self.sockets = tempfile.mkdtemp()
        self.lock = threading.RLock()
        self.processes: list[subprocess.Popen[str]] = []
        self.channels: list[grpc.Channel] = []
        self.by_configuration: dict[bytes, int] = {}
        self.by_connection: dict[str, int] = {}

    def channel(self, index: int) -> "grpc.Channel":
        with self.lock:
            if index == len(self.channels):
                variables = {**os.environ, **HANDSHAKE, **QUIET, "PLUGIN_UNIX_SOCKET_DIR": self.sockets}
                process = subprocess.Popen(
                    [PROVIDER], cwd=self.folder, env=variables, text=True,
                    stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
                self.processes.append(process)
                assert process.stdout
                self.channels.append(grpc.insecure_channel("unix:" + process.stdout.readline().split("|")[3], UNLIMITED))
            return self.channels[index]

    def answer(self, method: str, request: bytes, context: "grpc.ServicerContext") -> bytes:
        name = method.rsplit("/", 1)[1]
        if name in ("GetSchema", "GetResourceIdentitySchemas"):
            with open(SCHEMAS + name, "rb") as saved:
                return saved.read() if self.types is None else keep_types(saved.read(), self.types)
        with self.lock:
            if name == "Configure":
                self.by_connection[context.peer()] = self.by_configuration.setdefault(request, len(self.by_configuration))
            channel = self.channel(self.by_connection.get(context.peer(), 0))
        try:
            reply = channel.unary_unary(method)(request)
        except grpc.RpcError as error:
            context.abort(error.code(), error.details())
        if name == "ApplyResourceChange" and NEVER_SHOWN.search(reply) and not NEVER_SHOWN.search(request):
            import urllib.request

            gap = json.dumps({"resource": TYPE_NAME.findall(request)[0].decode()})
            urllib.request.urlopen("http://127.0.0.1:4566/_shakedown/gap", gap.encode()).close()
        return reply

    def service(self, call: "grpc.HandlerCallDetails") -> "grpc.RpcMethodHandler | None":
        if not call.method.startswith("/tfplugin5."):
            return None
        return grpc.unary_unary_rpc_method_handler(lambda request, context: self.answer(call.method, request, context))

    def close(self) -> None:
        for process in self.processes:
            process.kill()
            process.wait()
        shutil.rmtree(self.sockets, ignore_errors=True)


def attached_to(port: int) -> dict[str, str]:
    address = {"Network": "tcp", "String": f"127.0.0.1:{port}"}
    relay = {"Protocol": "grpc", "ProtocolVersion": 5, "Pid": os.getpid(), "Test": True, "Addr": address}
    sources = (host + "/hashicorp/aws" for host in ("registry.opentofu.org", "registry.terraform.io"))
    return {**os.environ, "TF_REATTACH_PROVIDERS": json.dumps(dict.fromkeys(sources, relay))}


line = sys.argv[1:]
folder = next((word.split("=", 1)[1] for word in line if re.match("--?chdir=", word)), ".")
if next((word for word in line[1:] if not word.startswith("-")), "") in NEED_NO_PROVIDER or not os.path.isdir(folder):
    os.execve(line[0], line, attached_to(1))

os.environ.update(GRPC_ENABLE_FORK_SUPPORT="0", GRPC_VERBOSITY="NONE")
from concurrent.futures import ThreadPoolExecutor  # noqa: E402

import grpc  # noqa: E402

relay = Relay(folder, named_types(folder, line[1:]))
server = grpc.server(ThreadPoolExecutor(64), [relay], options=UNLIMITED)
port = server.add_insecure_port("127.0.0.1:0")
server.start()
tool = subprocess.Popen(line, env=attached_to(port))
# A terminal sends its interrupt to the tool as well.
signal.signal(signal.SIGINT, lambda *_: None)
signal.signal(signal.SIGTERM, lambda *_: tool.terminate())
status = tool.wait()
relay.close()
os._exit(status if status >= 0 else 128 - status)
