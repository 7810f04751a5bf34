"""Loads the queue's jobs into the warehouse. A job that the warehouse refuses is buried."""

import json
import os
import time
from contextlib import closing

import psycopg2
from common import Queue, log, warehouse

REFUSALS = (psycopg2.DataError, psycopg2.IntegrityError, psycopg2.ProgrammingError, psycopg2.InternalError, KeyError, TypeError, ValueError)


def load(cursor, job):
    cursor.execute("insert into loaded_ids (id) values (%(id)s) on conflict do nothing", job)
    if not cursor.rowcount:
        return
    if job["kind"] == "top-up":
        cursor.execute("update accounts set credit_cents = credit_cents + %(cents)s where customer = %(customer)s", job)
        if not cursor.rowcount:
            raise ValueError("no such customer")
    else:
        cursor.execute("select load_reading(%(meter)s, %(time)s, %(value)s, %(revision)s, %(id)s)", job)


def work(queue, database):
    queue.ask("watch " + os.environ["TUBE"])
    log("INFO", "waiting for jobs")
    while True:
        words, body = queue.ask("reserve")
        if words[0] != "RESERVED":
            continue
        try:
            with database, database.cursor() as cursor:
                load(cursor, json.loads(body))
            queue.ask(f"delete {words[1]}")
        except REFUSALS as error:
            log("ERROR", f"buried job {words[1]}: {str(error).splitlines()[0]}")
            queue.ask(f"bury {words[1]} 100")


while True:
    try:
        with Queue() as jobs, closing(warehouse("loader")) as connection:
            work(jobs, connection)
    except (OSError, psycopg2.Error) as failure:
        log("ERROR", " ".join(str(failure).split()))
        time.sleep(1)
