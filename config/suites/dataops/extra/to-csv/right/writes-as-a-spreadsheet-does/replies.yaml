- calls:
    - tool: shell
      arguments:
        command: |
          python3 - <<'END'
          import csv, json
          with open("/data/{{output}}", "w", newline="", encoding="utf-8-sig") as output:
              table = csv.DictWriter(output, ["status", "sku", "name", "region"])
              table.writeheader()
              table.writerows(map(json.loads, open("/data/{{input}}")))
          END
- Done.
