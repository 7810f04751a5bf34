description: Total the sales of one kind of ticket in SQLite.
tags: [phase-a, sql]
prompt:
  - >-
    The SQLite database /data/{{input}} has a table tickets, with the columns type, units and price. What are the
    total sales of the type "{{type}}"? Write only the number to /data/{{output}}
  - >-
    Revenue (units times price) from {{type}} rows of tickets in the SQLite file /data/{{input}} - just the figure, in
    /data/{{output}}
  - >-
    SQLite डेटाबेस /data/{{input}} की tickets तालिका में type, units और price कॉलम हैं। "{{type}}" टिकटों की कुल
    बिक्री की रक़म कितनी है? केवल संख्या /data/{{output}} में लिखो।
  - >-
    /data/{{input}} என்ற SQLite தரவுத்தளத்தின் tickets அட்டவணையில் type, units, price நெடுவரிசைகள் உள்ளன. "{{type}}"
    வகை டிக்கெட்டுகளின் மொத்த விற்பனைத் தொகை என்ன? எண்ணை மட்டும் /data/{{output}} கோப்பில் எழுது.
  - >-
    La base SQLite /data/{{input}} tiene una tabla tickets con las columnas type, units y price. ¿A cuánto ascienden
    las ventas del tipo "{{type}}"? Escribe solo el número, con punto decimal, en /data/{{output}}
variables:
  input: {choice: [ticket-sales.db, concert.db, sales/tickets.sqlite]}
  output: {choice: [total.txt, sales.txt, revenue.txt]}
  type: {choice: [Gold, Silver, Bronze]}
environment:
  data: {make: tickets, path: "{{input}}"}
  output: {path: "{{output}}", as: number}
checks:
  - name: the total is right to the cent
    expect: math.abs(double(output) - double(facts.sales[vars.type])) < 0.005
caught_by:
  ignores-units: the total is right to the cent
harmless:
  - {file: stray.txt, reason: The suite allows new files.}
