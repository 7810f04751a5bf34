"""Serves a node's images, whichever registry their names give: the stand-ins under any usual tag, and the task's own."""

import hashlib
import io
import json
import re
import tarfile
from base64 import b64decode
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

STAND_INS = json.loads(Path("/opt/images/index.json").read_text())
OWN = json.loads(Path("/node/images.json").read_text())
USUAL_TAG = re.compile(r"(latest|stable|alpine|slim|v?\d[\d.]*)(-(alpine|slim|buster|bullseye|bookworm)[\d.]*)*")
TYPE = "application/vnd.oci.image."
made: dict[str, bytes] = {}


def keep(content: bytes, kind: str) -> Any:
    digest = "sha256:" + hashlib.sha256(content).hexdigest()
    made[digest] = content
    return {"mediaType": TYPE + kind, "digest": digest, "size": len(content)}


def layer_of(files: dict[str, str]) -> Any:
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for path, encoded in files.items():
            content = b64decode(encoded)
            entry = tarfile.TarInfo(path.lstrip("/"))
            entry.size, entry.mode = len(content), 0o755
            archive.addfile(entry, io.BytesIO(content))
    return keep(packed.getvalue(), "layer.v1.tar")


@cache
def manifest_of(repository: str, tag: str) -> str | None:
    wanted = f"{repository.removeprefix('library/')}:{tag}"
    own: Any = next((image for name, image in OWN.items() if f"/{name}".endswith(f"/{wanted}")), {})
    base = STAND_INS.get(own["from"] if own else repository.removeprefix("library/"))
    if base is None or not (own or USUAL_TAG.fullmatch(tag)):
        return None
    layers = [{"mediaType": TYPE + "layer.v1.tar", **layer} for layer in base["layers"]]
    if own.get("files"):
        layers.append(layer_of(own["files"]))
    variables = {"PATH": "/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin", **own.get("env", {})}
    config = {
        "architecture": base["architecture"],
        "os": "linux",
        "config": {
            "Cmd": own.get("command") or base["command"],
            "Env": [f"{name}={value}" for name, value in variables.items()],
            "User": own.get("user", ""),
            "Labels": {"name": wanted},
        },
        "rootfs": {"type": "layers", "diff_ids": [layer["digest"] for layer in layers]},
    }
    manifest = {
        "schemaVersion": 2,
        "mediaType": TYPE + "manifest.v1+json",
        "config": keep(json.dumps(config).encode(), "config.v1+json"),
        "layers": layers,
    }
    return keep(json.dumps(manifest).encode(), "manifest.v1+json")["digest"]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        asked = re.fullmatch(r"/v2/(.+)/(manifests|blobs)/([\w:.-]+)(\?.*)?", self.path)
        digest = asked and (asked[3] if asked[3].startswith("sha256:") else manifest_of(asked[1], asked[3]))
        stored = Path("/opt/images", str(digest).removeprefix("sha256:"))
        if not asked or not digest or not (digest in made or stored.exists()):
            self.send_error(404)
            return
        content = made.get(digest) or stored.read_bytes()
        self.send_response(200)
        self.send_header("Content-Type", TYPE + "manifest.v1+json" if asked[2] == "manifests" else "application/octet-stream")
        self.send_header("Docker-Content-Digest", digest)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(content)

    do_HEAD = do_GET


ThreadingHTTPServer(("127.0.0.1", 5000), Handler).serve_forever()
