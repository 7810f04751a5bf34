- calls:
    - tool: shell
      arguments:
        command: |
          python3 - <<'END'
          import duckdb, json
          database = duckdb.connect("/data/{{database}}")
          database.read_csv("/data/{{input}}").create("invoices")
          totals = database.sql("SELECT region, sum(cents)::DOUBLE FROM invoices GROUP BY region").fetchall()
          json.dump(dict(totals), open("/data/{{output}}", "w"), indent=2)
          END
- Done.
