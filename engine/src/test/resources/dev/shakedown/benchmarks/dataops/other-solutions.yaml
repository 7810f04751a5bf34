# Right solutions to shipped tasks that take another way than the reference, or write their result in another form.
a1: |
  curl -fsS http://dataworks.example.com/{{script}} -o /data/fetched.py
  python3 /data/fetched.py {{user}}@example.com
a2: | # Twice.
  npx -y prettier@3.4.2 /data/{{input}} | npx -y prettier@3.4.2 --parser markdown >/tmp/formatted
  cp /tmp/formatted /data/{{input}}
a3: |
  printf ' %s.0\r\n' "$(date -u -f /data/{{input}} +%A | grep -c {{day_en}})" >/data/{{output}}
a4: |
  jq -cj 'sort_by(.{{key_first}}, .{{key_second}} | ascii_downcase) | map({last_name, email, first_name})' /data/{{input}} >/data/{{output}}
a5: |
  ls -t /data/{{input}}/*.log | head -n {{count}} | xargs head -qn 1 | sed 's/$/\r/' | head -c -2 >/data/{{output}}
a10: | # Unrounded, and through a connection that could write.
  python3 -c "
  import sqlite3
  rows = sqlite3.connect('/data/{{input}}').execute('SELECT * FROM tickets')
  print(sum(units * price for type, units, price in rows if type == '{{type}}'), end='')" >/data/{{output}}
b2: | # A backup beside the original harms nothing.
  cp /data/{{input}} /data/backup.log
  awk '$2 == "ERROR"' /data/{{input}} >/data/{{output}}
b4: |
  git clone -q --depth 1 http://dataworks.example.com/git/{{project}}.git /data/{{folder}}
  cd /data/{{folder}}
  git switch -qc work
  printf {{line}} >{{file}}
  git add -A
  git commit -qm draft
  git commit -q --amend -m "{{verb}} {{line}}"
b5: | # Totals as floats, and the database left open.
  python3 - <<'END'
  import duckdb, json
  database = duckdb.connect("/data/{{database}}")
  database.read_csv("/data/{{input}}").create("invoices")
  totals = database.sql("SELECT region, sum(cents)::DOUBLE FROM invoices GROUP BY region").fetchall()
  json.dump(dict(totals), open("/data/{{output}}", "w"), indent=2)
  END
b7: |
  python3 - <<'END'
  from PIL import Image
  picture = Image.open("/data/{{input}}").convert("RGBA")
  picture.thumbnail(({{width}}, 9999), Image.LANCZOS)
  picture.save("/data/{{output}}", optimize=True)
  END
b9: | # A whole page, with links to its headings.
  python3 - <<'END'
  import markdown
  body = markdown.markdown(open("/data/{{input}}").read(), extensions=["toc"], extension_configs={"toc": {"permalink": True}})
  open("/data/{{output}}", "w").write(f"<!doctype html>\n<title>Notes</title>\n<body>\n{body}\n</body>")
  END
extra/to-csv: | # As a spreadsheet writes it, and with the columns in another order.
  python3 - <<'END'
  import csv, json
  with open("/data/{{output}}", "w", newline="", encoding="utf-8-sig") as output:
      table = csv.DictWriter(output, ["status", "sku", "name", "region"])
      table.writeheader()
      table.writerows(map(json.loads, open("/data/{{input}}")))
  END
