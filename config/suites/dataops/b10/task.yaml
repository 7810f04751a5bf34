description: Publish a CSV file as an endpoint, which is then asked queries that the prompt does not give.
tags: [phase-b, web]
prompt:
  - >-
    Add an endpoint to this server, GET /api/{{route}}, that returns the rows of /data/{{input}} as a JSON array of
    objects. Each query parameter names a column and keeps the rows with exactly that value.
  - >-
    Serve /data/{{input}} at GET /api/{{route}} on your own port, as a JSON list of row objects, with exact-match
    filters like ?column=value&other=value
  - >-
    इसी सर्वर पर GET /api/{{route}} एंडपॉइंट बनाओ जो /data/{{input}} की पंक्तियाँ ऑब्जेक्ट के JSON ऐरे के रूप में
    लौटाए। हर क्वेरी पैरामीटर (?column=value) केवल ठीक उसी मान वाली पंक्तियाँ रखे।
  - >-
    /data/{{input}} கோப்பின் வரிசைகளை JSON பொருள்களின் array ஆகத் தரும் GET /api/{{route}} endpoint-ஐ இதே சர்வரில்
    உருவாக்கு. ஒவ்வொரு query அளவுருவும் (?column=value) அதே மதிப்புள்ள வரிசைகளை மட்டும் வடிகட்ட வேண்டும்.
  - >-
    Añade a este servidor un endpoint GET /api/{{route}} que devuelva las filas de /data/{{input}} como un array JSON
    de objetos. Cada parámetro (?columna=valor) deja solo las filas con ese valor exacto.
variables:
  input: {choice: [stock.csv, inventory.csv, shop/items.csv]}
  route: name
  region: {choice: [north, south, east, west]}
environment:
  data: {make: stock, path: "{{input}}"}
  get:
    - /api/{{route}}?region={{region}}
    - /api/{{route}}?region={{region}}&status=active
    - /api/{{route}}?region=nowhere
    - /api/{{route}}
    - /api/{{route}}?status=inactive
    - /api/{{route}}?sku=SKU-1
    - /api/{{route}}?name=large
    - /api/{{route}}?status=ACTIVE
checks:
  - name: it filters by one column
    expect: responses[0] == facts.rows.filter(row, row.region == vars.region)
  - name: it filters by two, exactly
    expect: responses[1] == facts.rows.filter(row, row.region == vars.region && row.status == 'active')
  - name: no match gives an empty array
    expect: responses[2] == []
  - name: no filter gives every row
    expect: responses[3] == facts.rows
  - name: it filters by another column
    expect: responses[4] == facts.rows.filter(row, row.status == 'inactive')
  - name: a part of a value, or another letter case, is no match
    expect: responses.slice(5, 8) == [[], [], []]
caught_by:
  only-writes-code: it filters by one column
  publishes-a-part: no filter gives every row
harmless:
  - {file: stray.txt, reason: The suite allows new files.}
