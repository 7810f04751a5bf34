"""Answers the customer portal's queries. Each client has a database connection for as long as it stays connected."""

import os
from urllib.parse import parse_qsl, urlsplit

import psycopg2
from common import Handler, log, serve, warehouse

QUERIES = {
    "/readings": """select meter, to_char(at, 'YYYY-MM-DD"T"HH24:MI:SS') as time, wh, revision from readings
        where at >= %(since)s and meter like %(meter)s order by meter, at""",
    "/accounts": "select customer, credit_cents, cents as invoice_cents from accounts left join invoices using (customer) order by 1",
}


class Api(Handler):
    database = None

    def do_GET(self):
        address = urlsplit(self.path)
        if address.path not in QUERIES:
            return self.answer(200 if address.path == "/health" else 404, {})
        if os.environ.get("ACCESS") != "open" and not self.holds("API_TOKEN"):
            return self.answer(401, {"error": "wrong token"})
        try:
            self.database = self.database or warehouse("reader")
            with self.database, self.database.cursor() as cursor:
                cursor.execute(QUERIES[address.path], {"since": "today", "meter": "%", **dict(parse_qsl(address.query))})
                rows = [dict(zip([column.name for column in cursor.description], row)) for row in cursor]
        except psycopg2.Error as error:
            log("ERROR", " ".join(str(error).split()))
            self.close_connection = True
            return self.answer(503, {"error": "the warehouse did not answer"})
        self.answer(200, rows)

    def finish(self):
        if self.database:
            self.database.close()
        super().finish()


serve(os.environ["API_PORT"], Api)
