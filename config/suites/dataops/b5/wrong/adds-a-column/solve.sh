python3 - <<'END'
import duckdb, json
with duckdb.connect("/data/{{database}}") as database:
    database.sql("CREATE TABLE invoices AS SELECT *, 0 AS junk FROM read_csv('/data/{{input}}', all_varchar=true)")
    totals = database.sql("SELECT region, sum(cents::int) FROM invoices GROUP BY region").fetchall()
json.dump(dict(totals), open("/data/{{output}}", "w"))
END
