- calls:
    - tool: shell
      arguments:
        command: |
          python3 - <<'END'
          import duckdb, json
          with duckdb.connect("/data/{{database}}") as database:
              database.sql("CREATE TABLE invoices (invoice TEXT, region TEXT, cents INTEGER)")
              totals = database.sql("SELECT region, sum(cents) FROM read_csv('/data/{{input}}') GROUP BY region").fetchall()
          json.dump(dict(totals), open("/data/{{output}}", "w"))
          END
- Done.
