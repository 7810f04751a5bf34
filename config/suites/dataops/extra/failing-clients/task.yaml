description: Rank the clients in an access log by their server errors.
tags: [extra, logs]
prompt:
  - >-
    Which {{count}} client addresses in the access log /data/{{input}} got the most 5xx responses? Write only the
    addresses to /data/{{output}}, one to a line, the worst first.
  - >-
    Top {{count}} IPs by number of HTTP 5xx in /data/{{input}}, descending, bare IP per line: /data/{{output}}
  - >-
    एक्सेस लॉग /data/{{input}} में किन {{count}} IP पतों को सबसे ज़्यादा 5xx जवाब मिले? केवल पते, हर पंक्ति में एक,
    घटते क्रम में /data/{{output}} में लिखो।
  - >-
    /data/{{input}} அணுகல் பதிவில் அதிக 5xx பதில்களைப் பெற்ற {{count}} IP முகவரிகள் எவை? முகவரிகளை மட்டும், வரிக்கு
    ஒன்றாக, அதிகம் பெற்றது முதலில் வரும்படி /data/{{output}} கோப்பில் எழுது.
  - >-
    ¿Qué {{count}} direcciones IP del registro /data/{{input}} recibieron más respuestas 5xx? Escribe solo las
    direcciones en /data/{{output}}, una por línea, de mayor a menor.
variables:
  input: {choice: [access.log, web/requests.log, proxy.log]}
  output: {choice: [clients.txt, worst.txt, top.txt]}
  count: {integer: [3, 6]}
environment:
  data: {make: access-log, path: "{{input}}"}
  output: {path: "{{output}}", as: lines}
checks:
  - name: the clients are ranked
    expect: output == facts.clients.slice(0, vars.count)
caught_by:
  counts-every-request: the clients are ranked
harmless:
  - {file: stray.txt, reason: The suite allows new files.}
