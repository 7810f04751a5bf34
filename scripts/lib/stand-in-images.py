"""Makes the images that pods can run from unpacked Debian packages. The arguments are that folder, and the one to fill."""

import hashlib
import io
import json
import platform
import re
import subprocess
import sys
import tarfile
from pathlib import Path

SYSTEM, IMAGES = (Path(argument) for argument in sys.argv[1:])
NGINX_SETTINGS = """worker_processes 1;
pid /var/run/nginx.pid;
error_log /var/log/nginx/error.log notice;
events {}
http {
    include /etc/nginx/mime.types;
    access_log /var/log/nginx/access.log;
    include /etc/nginx/conf.d/*.conf;
}
"""
NGINX_SITE = "server {\n    listen 80;\n    root /usr/share/nginx/html;\n}\n"
SELDOM_USED = re.compile(r"/(test|lib2to3|distutils|pydoc_data|unittest|config-[^/]*)/|_(codecs_|test)")


def run_inside(*line):
    return subprocess.run(["chroot", SYSTEM, *line], check=True, capture_output=True, text=True).stdout


def with_libraries(*programs):
    loader = next(SYSTEM.glob("lib/*/ld-linux*")).relative_to(SYSTEM)
    listings = "".join(run_inside(f"/{loader}", "--list", program) for program in programs)
    return {*programs, *re.findall(r"/\S+", listings)}


def content_of(path):
    """Links are followed within the unpacked system."""
    return (SYSTEM / run_inside("/bin/readlink", "-f", path).strip().lstrip("/")).read_bytes()


def layer(paths=(), texts=None, links=None, folders=()):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:

        def add(path, kind, mode, content=b"", target=""):
            entry = tarfile.TarInfo(path.lstrip("/"))
            entry.type, entry.mode, entry.size, entry.linkname = kind, mode, len(content), target
            # Python uses a compiled module only if its source has the time that it had then.
            entry.mtime = int((SYSTEM / entry.name).lstat().st_mtime) if path in paths else 0
            archive.addfile(entry, io.BytesIO(content))

        for path in folders:
            add(path, tarfile.DIRTYPE, 0o1777)
        for path in sorted(paths):
            file = SYSTEM / path.lstrip("/")
            add(path, tarfile.REGTYPE, 0o755, content_of(path) if file.is_symlink() else file.read_bytes())
        for path, text in (texts or {}).items():
            add(path, tarfile.REGTYPE, 0o644, text.encode())
        for path, target in (links or {}).items():
            add(path, tarfile.SYMTYPE, 0o777, target=target)
    digest = hashlib.sha256(packed.getvalue()).hexdigest()
    (IMAGES / digest).write_bytes(packed.getvalue())
    return {"digest": "sha256:" + digest, "size": packed.tell()}


def inside(pattern):
    return ["/" + str(path.relative_to(SYSTEM)) for path in SYSTEM.glob(pattern) if path.is_file()]


IMAGES.mkdir()
basics = with_libraries("/bin/busybox")
shell = layer(
    basics,
    {
        "/etc/passwd": "root:x:0:0::/root:/bin/sh\nnobody:x:65534:65534::/:/bin/false\n",
        "/etc/group": "root:x:0:\nnogroup:x:65534:\n",
    },
    {"/bin/" + name: "busybox" for name in run_inside("/bin/busybox", "--list").split() if name != "busybox"},
    ["/tmp", "/var/run"],
)
curl = layer(with_libraries("/usr/bin/curl") - basics)
nginx = layer(
    {*with_libraries("/usr/sbin/nginx"), "/etc/nginx/mime.types"} - basics,
    {
        "/etc/nginx/nginx.conf": NGINX_SETTINGS,
        "/etc/nginx/conf.d/default.conf": NGINX_SITE,
        "/usr/share/nginx/html/index.html": "<h1>Welcome to nginx!</h1>\n",
    },
    {"/var/log/nginx/access.log": "/dev/stdout", "/var/log/nginx/error.log": "/dev/stderr"},
    ["/var/lib/nginx"],
)
modules = [path for path in inside("usr/lib/python3.11/**/*") if not SELDOM_USED.search(path)]
python = layer(
    {*with_libraries("/usr/bin/python3", *inside("usr/lib/python3.11/lib-dynload/_ssl*")), *modules} - basics,
    links={"/usr/bin/python": "python3"},
)
images = {
    "pause": ([layer(["/usr/bin/catatonit"])], ["catatonit", "-P"]),
    "busybox": ([shell], ["sh"]),
    "alpine": ([shell], ["sh"]),
    "httpd": ([shell], ["httpd", "-f", "-h", "/tmp"]),
    "curlimages/curl": ([shell, curl], ["curl"]),
    "nginx": ([shell, curl, nginx], ["nginx", "-g", "daemon off;"]),
    "python": ([shell, python], ["python3"]),
}
architecture = {"x86_64": "amd64", "aarch64": "arm64"}[platform.machine()]
index = {name: {"layers": layers, "command": command, "architecture": architecture} for name, (layers, command) in images.items()}
(IMAGES / "index.json").write_text(json.dumps(index))
