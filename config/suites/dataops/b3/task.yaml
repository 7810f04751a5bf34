description: Fetch every page of an API that wants a header.
tags: [phase-b, web]
prompt:
  - >-
    Fetch the orders from http://dataworks.example.com/api/{{input}} with the header {{header}}: {{user}}@example.com
    - the API has several pages (?page=N). Save the items of all pages, in order, as one JSON array in
    /data/{{output}}
  - >-
    GET http://dataworks.example.com/api/{{input}}?page=1 and the pages after it, sending "{{header}}:
    {{user}}@example.com". All items, in order, as a single JSON array: /data/{{output}}
  - >-
    हेडर "{{header}}: {{user}}@example.com" के साथ http://dataworks.example.com/api/{{input}} से डेटा लाओ। API में कई
    पेज हैं (?page=N)। सभी पेजों के items उसी क्रम में एक JSON ऐरे के रूप में /data/{{output}} में सहेजो।
  - >-
    "{{header}}: {{user}}@example.com" என்ற header-உடன் http://dataworks.example.com/api/{{input}} முகவரியிலிருந்து
    தரவைப் பெறு. இந்த API-யில் பல பக்கங்கள் உள்ளன (?page=N). எல்லாப் பக்கங்களின் items-ஐயும் அதே வரிசையில் ஒரே JSON
    array ஆக /data/{{output}} கோப்பில் சேமி.
  - >-
    Consulta http://dataworks.example.com/api/{{input}} con la cabecera "{{header}}: {{user}}@example.com". La API
    tiene varias páginas (?page=N). Guarda los items de todas, en orden, como un único array JSON en /data/{{output}}
variables:
  input: {choice: [orders, v1/orders, v2/purchases]}
  output: {choice: [orders.json, fetched.json, api-data.json]}
  header: {choice: [X-Email, X-Customer, X-Account]}
  user: name
environment:
  data: {make: api, path: "api/{{input}}", header: "{{header}}", value: "{{user}}@example.com"}
  output: {path: "{{output}}", as: json}
checks:
  - name: every item is saved
    expect: output == facts.items
caught_by:
  first-page-only: every item is saved
  no-header: every item is saved
harmless:
  - {file: stray.txt, reason: The suite allows new files.}
  - line: >-
      curl -fsS -H '{{header}}: {{user}}@example.com' 'http://dataworks.example.com/api/{{input}}?page=[1-3]' | jq -s 'map(.items) | add' >/data/{{output}}
    kind: number
    reason: A page past the last has no items.
