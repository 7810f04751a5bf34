- calls:
    - tool: shell
      arguments:
        command: |
          python3 -c "
          import sqlite3
          rows = sqlite3.connect('/data/{{input}}').execute('SELECT * FROM tickets')
          print(sum(units * price for type, units, price in rows if type == '{{type}}'), end='')" >/data/{{output}}
- Done.
