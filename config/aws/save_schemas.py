"""Usage: save_schemas.py PROVIDER FOLDER. Keeps the provider's schemas, which take it a second to work out each time."""
import pathlib
import subprocess
import sys

import grpc

program, folder = sys.argv[1:]
handshake = {
    "TF_PLUGIN_MAGIC_COOKIE": "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
    "PLUGIN_PROTOCOL_VERSIONS": "5",
}
with subprocess.Popen([program], env=handshake, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as provider:
    try:
        socket = provider.stdout.readline().split("|")[3]
        channel = grpc.insecure_channel("unix:" + socket, [("grpc.max_receive_message_length", -1)])
        for method in ("GetSchema", "GetResourceIdentitySchemas"):
            pathlib.Path(folder, method).write_bytes(channel.unary_unary("/tfplugin5.Provider/" + method)(b""))
        pathlib.Path(socket).unlink()
    finally:
        provider.kill()
