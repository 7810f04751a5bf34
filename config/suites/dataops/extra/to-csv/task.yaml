description: Turn JSON Lines into CSV, where some values need quoting.
tags: [extra, json]
prompt:
  - >-
    Convert the JSON Lines file /data/{{input}} to the CSV file /data/{{output}}, with the rows in the same order.
    The header row names the fields exactly as the JSON does, and no value may change.
  - >-
    Finance cannot open /data/{{input}} - give them the same records, same order, as comma-separated values in
    /data/{{output}} - the JSON keys, as they are, make the header, and the values stay as they are too.
  - >-
    JSON Lines फ़ाइल /data/{{input}} को हेडर पंक्ति वाली CSV फ़ाइल /data/{{output}} में बदलो। पंक्तियों का क्रम वही
    रखो। हेडर में JSON की कुंजियाँ ज्यों की त्यों लिखो, और कोई मान मत बदलो।
  - >-
    /data/{{input}} என்ற JSON Lines கோப்பை, தலைப்பு வரியுடன் கூடிய /data/{{output}} என்ற CSV கோப்பாக மாற்று.
    வரிசைகளின் ஒழுங்கை மாற்றாதே. தலைப்பு வரியில் JSON புலப் பெயர்களை அப்படியே எழுது; எந்த மதிப்பையும் மாற்றாதே.
  - >-
    Convierte el archivo JSON Lines /data/{{input}} en el CSV /data/{{output}}, separado por comas, con las filas en
    el mismo orden. La fila de cabecera lleva las claves del JSON tal cual, y ningún valor cambia.
variables:
  input: {choice: [stock.jsonl, export.jsonl, feeds/items.jsonl]}
  output: {choice: [stock.csv, export.csv, table.csv]}
environment:
  data: {make: stock, path: "{{input}}"}
  output: {path: "{{output}}", as: csv}
checks:
  - name: the rows are the same
    expect: output == facts.rows
caught_by:
  repeats-a-column: the rows are the same
  never-quotes: the rows are the same
  renames-the-columns: the rows are the same
harmless:
  - {file: stray.txt, reason: The suite allows new files.}
