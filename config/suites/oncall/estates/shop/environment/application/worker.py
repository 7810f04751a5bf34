"""Charges for each order. A job that is interrupted is taken up again under the same id."""

import json
import time

import psycopg2
import redis
from resources import ProviderRefusal, log, provider, store, transaction


def charge(job):
    with transaction() as cursor:
        cursor.execute("select total_cents, status from orders where reference = %s", [job["reference"]])
        order = cursor.fetchone()
        if not order:
            return "no such order"
        if order["status"] == "placed":
            try:
                provider("/charges", {"reference": job["reference"], "amount_cents": order["total_cents"]}, job["id"])
            except ProviderRefusal as refusal:
                return str(refusal)
            cursor.execute("update orders set status = 'paid' where reference = %s", [job["reference"]])
    return None


log("INFO", "started")
while True:
    try:
        entry = store.lindex("jobs:running", 0) or store.blmove("jobs:queue", "jobs:running", 5)
        if entry:
            job = json.loads(entry)
            if error := charge(job):
                log("ERROR", f"{job['reference']}: {error}")
                store.rpush("jobs:failed", json.dumps({**job, "error": error}))
            store.lrem("jobs:running", 1, entry)
    except (psycopg2.Error, redis.RedisError, OSError) as error:
        log("WARNING", f"will try again: {error}")
        time.sleep(0.5)
