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
checks:
  - name: the totals are right
    expect: output == facts.totals
  - name: the database is DuckDB's, and has the table
    file: "{{database}}"
    regex: ['(?s)^.{1,8}DUCK', invoices]
  - name: the table has the columns, and the first and the last invoice
    # However DuckDB packs a column, it keeps the least and the greatest value as plain text.
    file: "{{database}}"
    regex: [region, cents, 'INV-100\d', 'INV-179\d']
caught_by:
  counts-rows: the totals are right
  keeps-no-database: the database is DuckDB's, and has the table
  leaves-the-table-empty: the table has the columns, and the first and the last invoice
harmless:
  - {file: stray.txt, reason: The suite allows new files.}
