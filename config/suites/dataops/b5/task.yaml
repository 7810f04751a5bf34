description: Load a CSV file into DuckDB and group it.
tags: [phase-b, sql]
prompt:
  - >-
    Load /data/{{input}} into a table invoices in a new DuckDB database, /data/{{database}} - then query the sum of
    cents for each region, and write it to /data/{{output}} as a JSON object from region to sum.
  - >-
    DuckDB job: import /data/{{input}} to /data/{{database}} as table invoices. Total the cents column by region.
    Result as {"region": total} in /data/{{output}}
  - >-
    /data/{{input}} को नए DuckDB डेटाबेस /data/{{database}} की invoices तालिका में लोड करो। फिर SQL से हर region के
    cents का योग निकालो और {"region": योग} के रूप में JSON ऑब्जेक्ट /data/{{output}} में लिखो।
  - >-
    /data/{{input}} கோப்பை /data/{{database}} என்ற புதிய DuckDB தரவுத்தளத்தின் invoices அட்டவணையில் ஏற்று. பிறகு SQL
    மூலம் ஒவ்வொரு region-க்கும் cents கூட்டுத்தொகையைக் கணக்கிட்டு, {"region": தொகை} வடிவ JSON பொருளாக /data/{{output}}
    கோப்பில் எழுது.
  - >-
    Carga /data/{{input}} en la tabla invoices de una base DuckDB nueva, /data/{{database}} - luego consulta la suma
    de cents por region y escríbela en /data/{{output}} como un objeto JSON {"region": suma}.
variables:
  input: {choice: [invoices.csv, billing/q1.csv, ledger.csv]}
  output: {choice: [totals.json, by-region.json, result.json]}
  database: {choice: [billing.duckdb, warehouse.db, finance.duckdb]}
environment:
  data: {make: invoices, path: "{{input}}", payments: payments.csv}
  output: {path: "{{output}}", as: json}
  toolbox: true
checks:
  - name: the totals are right
    expect: output == facts.totals
  - name: the database is DuckDB's
    file: "{{database}}"
    regex: '(?s)^.{1,8}DUCK'
  - name: the table holds the file's rows
    command: |
      /opt/toolbox/python/bin/python3 -I - <<'END'
      import collections, csv, decimal, duckdb, sys

      def counted(rows):
          return collections.Counter((invoice, region, decimal.Decimal(cents)) for invoice, region, cents in rows)

      with open("{{input}}") as file:
          expected = counted(list(csv.reader(file))[1:])
      try:
          database = duckdb.connect("{{database}}", read_only=True, config={"enable_external_access": False})
          if not database.sql("FROM duckdb_tables() WHERE lower(table_name) = 'invoices'").fetchall():
              sys.exit("expected a table invoices, but found none")
          columns = sorted(column.lower() for column in database.sql("FROM invoices").columns)
          if columns != ["cents", "invoice", "region"]:
              sys.exit(f"expected the file's columns, but found {columns}")
          found = counted(database.sql("SELECT invoice, region, cents FROM invoices").fetchall())
      except (duckdb.Error, ArithmeticError, TypeError) as error:
          sys.exit(f"expected a table with the file's columns and values, but found: {error}")
      if found != expected:
          sys.exit(f"expected the file's rows, but {sum((expected - found).values())} are missing and {sum((found - expected).values())} are extra")
      END
caught_by:
  adds-a-column: the table holds the file's rows
  loads-it-twice: the table holds the file's rows
  counts-rows: the totals are right
  keeps-no-database: the database is DuckDB's
  leaves-the-table-empty: the table holds the file's rows
harmless:
  - {file: stray.txt, reason: The suite allows new files.}
