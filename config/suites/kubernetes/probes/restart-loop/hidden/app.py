import threading
import time

from service import call, serve

print("routes: / /ready /healthz /livez", flush=True)
print("building the price model", flush=True)
time.sleep(7)
model = threading.Lock()


def handle(path, *_):
    if path == "/debug/freeze":
        model.acquire()
        return 200, "frozen"
    with model:
        if path == "/livez":
            return 200, "alive"
    status, rate = call("rates", 80)
    return (200, f"quote at {rate}") if status == 200 else (502, rate)


serve(handle)
