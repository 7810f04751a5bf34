import os
import threading
import time

from service import call, serve

quorum = threading.Event()


def join():
    for member in os.environ["MEMBERS"].split():
        while (answer := call(member, 8080, "/ping"))[0] != 200:
            print("no quorum:", answer[1], flush=True)
            time.sleep(1)
    quorum.set()


def handle(path, *_):
    return 200, open("/data/ledger").read() if path == "/" and os.path.exists("/data/ledger") else "here"


threading.Thread(target=join, daemon=True).start()
serve(handle, ready=quorum.is_set)
