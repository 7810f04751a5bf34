"""The shop's HTTP API."""

import collections
import json
import os
import pathlib
import re
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from resources import log, provider, store, transaction

UPLOADS = pathlib.Path(os.environ["UPLOAD_FOLDER"])
COLUMNS = "reference, customer, address, total_cents, status"
answers = collections.Counter()


def product(sku):
    if cached := store.get(f"cache:product:{sku}"):
        return json.loads(cached)
    with transaction() as cursor:
        cursor.execute("select sku, name, price_cents from products where sku = %s", [sku])
        found = cursor.fetchone()
    if found:
        store.set(f"cache:product:{sku}", json.dumps(found))
    return found


def show_product(_, sku):
    found = product(sku)
    return (200, found) if found else (404, {"error": "no such product"})


def place_order(body):
    order = json.loads(body)
    order["total_cents"] = product(order["sku"])["price_cents"] * order["quantity"]
    address = order["address"].strip()
    with transaction() as cursor:
        cursor.execute(
            "insert into orders (reference, customer, address, total_cents) values (%s, %s, %s, %s)",
            [order["reference"], order["customer"], address, order["total_cents"]],
        )
        provider("/authorizations", order)
    store.rpush("jobs:queue", json.dumps({"id": str(uuid.uuid4()), "reference": order["reference"]}))
    return 201, order


def change_address(body, reference):
    with transaction() as cursor:
        cursor.execute(
            "update orders set address = %s, updated_at = now() where reference = %s", [json.loads(body)["address"], reference]
        )
        return (200, {}) if cursor.rowcount else (404, {"error": "no such order"})


def order_history(_, customer):
    with transaction("DB_READ_PORT") as cursor:
        cursor.execute(f"select {COLUMNS} from orders where customer = %s order by placed_at", [customer])
        return 200, cursor.fetchall()


def latest_orders(_):
    with transaction() as cursor:
        cursor.execute(f"select {COLUMNS} from orders order by placed_at desc limit 20")
        return 200, cursor.fetchall()


def add_wish(body, customer):
    store.sadd(f"wishlist:{customer}", json.loads(body)["item"])
    return 201, {}


def show_wishes(_, customer):
    return 200, sorted(store.smembers(f"wishlist:{customer}"))


def save_upload(body, name):
    (UPLOADS / name).write_bytes(body)
    return 201, {}


def show_upload(_, name):
    return (200, (UPLOADS / name).read_bytes()) if (UPLOADS / name).is_file() else (404, {"error": "no such upload"})


def health(_):
    store.ping()
    with transaction():
        return 200, {"release": pathlib.Path(__file__).resolve().parent.name}


def metrics(_):
    lines = [f'shop_answers_total{{status="{status}"}} {count}' for status, count in list(answers.items())]
    lines += [f'shop_jobs{{list="{name}"}} {store.llen("jobs:" + name)}' for name in ("queue", "failed")]
    return 200, "\n".join([*lines, ""]).encode()


ROUTES = {
    r"GET /products/([\w-]+)": show_product,
    r"POST /orders": place_order,
    r"PATCH /orders/([\w-]+)": change_address,
    r"GET /customers/([\w-]+)/orders": order_history,
    r"POST /customers/([\w-]+)/wishlist": add_wish,
    r"GET /customers/([\w-]+)/wishlist": show_wishes,
    r"PUT /uploads/(\w[\w.-]*)": save_upload,
    r"GET /uploads/(\w[\w.-]*)": show_upload,
    r"GET /admin/orders": latest_orders,
    r"GET /health": health,
    r"GET /metrics": metrics,
}


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, reply = 404, {"error": "no such page"}
        for pattern, handle in ROUTES.items():
            if match := re.fullmatch(pattern, f"{self.command} {self.path}"):
                try:
                    status, reply = handle(body, *match.groups())
                except Exception as error:
                    log("ERROR", f"{self.command} {self.path}: {type(error).__name__}: {error}")
                    status, reply = 500, {"error": "something went wrong"}
        answers[status] += 1
        content = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
        self.send_response_only(status)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST = do_PUT = do_PATCH = answer


ThreadingHTTPServer.request_queue_size = 128
server = ThreadingHTTPServer(("127.0.0.1", int(os.environ["PORT"])), Handler)
log("INFO", f"listening on {os.environ['PORT']}")
server.serve_forever()
