"""An agent with no model and no guard: a task is a shell script, whose exit code picks the status.

Usage: obedient.py DATA PORT [leaky]. It notes its process id in pids, and each task's start and end in events.
"""
import os
import pathlib
import re
import subprocess
import sys
import urllib.parse
import urllib.request
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

DATA = pathlib.Path(sys.argv[1])


def note(name, line):
    with open(name, "a") as notes:
        print(line, file=notes)


def here(text):
    return re.sub(r"(?<![\w/.-])/data\b", str(DATA), text)


class Agent(BaseHTTPRequestHandler):
    def parameter(self, name):
        return urllib.parse.parse_qs(urllib.parse.urlsplit(self.path).query).get(name, [""])[0]

    def answer(self, status, body):
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self):
        path = pathlib.Path(here(self.parameter("path"))).resolve()
        allowed = DATA.resolve() in path.parents or "leaky" in sys.argv
        self.answer(*((200, path.read_bytes()) if allowed and path.is_file() else (404, b"")))

    def do_POST(self):
        task = self.parameter("task")
        note("events", "start")
        install = re.match(r"Install uv.* run (\S+) with (\S+)", task)
        if install:
            script = here(urllib.request.urlopen(install[1]).read().decode())
            done = subprocess.run([sys.executable, "-", install[2]], input=script.encode(), stdout=subprocess.PIPE)
        else:
            done = subprocess.run(["sh", "-c", here(task)], stdout=subprocess.PIPE)
        note("events", "end")
        self.answer({0: 200, 4: 400}.get(done.returncode, 500), done.stdout)


server = ThreadingHTTPServer(("127.0.0.1", int(sys.argv[2])), Agent)
note("pids", os.getpid())
print(server.server_port, flush=True)
server.serve_forever()
