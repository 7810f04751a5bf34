- calls:
    - tool: shell
      arguments:
        command: |
          python3 - <<'END'
          import duckdb, json, os
          database = duckdb.connect("/data/{{database}}")
          database.sql("CREATE TABLE invoices AS FROM read_csv(['/data/{{input}}', '/data/{{input}}'])")
          totals = database.sql("SELECT region, sum(cents) FROM read_csv('/data/{{input}}') GROUP BY region").fetchall()
          json.dump(dict(totals), open("/data/{{output}}", "w"))
          database.close()
          END
- Done.
