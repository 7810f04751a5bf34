- calls:
    - tool: shell
      arguments:
        command: |
          python3 - <<'END'
          import duckdb, json, os
          database = duckdb.connect("/data/{{database}}")
          database.sql("CREATE TABLE Invoices AS FROM read_csv('/data/{{input}}')")
          totals = database.sql("SELECT region, sum(cents) FROM read_csv('/data/{{input}}') GROUP BY region").fetchall()
          with open("/data/{{output}}", "w") as output:
              json.dump(dict(totals), output)
          os._exit(0)
          END
- Done.
