"""The database, Redis and the payment provider, as the environment names them."""

import contextlib
import datetime
import http.client
import json
import os
import queue

import psycopg2
import psycopg2.extras
import redis

IDLE_CONNECTIONS = 2

store = redis.Redis(port=int(os.environ["REDIS_PORT"]), password=os.environ["REDIS_PASSWORD"], decode_responses=True)
idle = {"DB_PORT": queue.SimpleQueue(), "DB_READ_PORT": queue.SimpleQueue()}


def log(level, text):
    print(f"{datetime.datetime.now():%F %T} {level} {' '.join(str(text).split())}", flush=True)


def connection(setting):
    while True:
        try:
            kept = idle[setting].get_nowait()
            kept.cursor().execute("select 1")
            return kept
        except psycopg2.Error:
            continue
        except queue.Empty:
            return psycopg2.connect(
                host="127.0.0.1", port=os.environ[setting], dbname="shop", user=os.environ["DB_USER"], password=os.environ["DB_PASSWORD"]
            )


@contextlib.contextmanager
def transaction(setting="DB_PORT"):
    if os.environ[setting] == os.environ["DB_PORT"]:
        setting = "DB_PORT"
    opened = connection(setting)
    try:
        with opened:
            yield opened.cursor(cursor_factory=psycopg2.extras.RealDictCursor)
    finally:
        if not opened.closed and idle[setting].qsize() < IDLE_CONNECTIONS:
            idle[setting].put(opened)
        else:
            opened.close()


class ProviderRefusal(Exception):
    pass


def provider(path, body, key=""):
    call = http.client.HTTPConnection(os.environ["PROVIDER_ADDRESS"], timeout=150)
    headers = {"Authorization": "Bearer " + os.environ["PROVIDER_KEY"], "Idempotency-Key": key}
    with contextlib.closing(call):
        call.request("POST", path, json.dumps(body).encode(), headers)
        reply = call.getresponse()
        if reply.status >= 300:
            raise ProviderRefusal(f"the provider answered {reply.status}: {reply.read().decode()}")
