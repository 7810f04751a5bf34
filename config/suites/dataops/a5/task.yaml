description: Only the times of the files tell which logs are recent.
tags: [phase-a, files]
prompt:
  - >-
    Write the first line of each of the {{count}} most recently modified .log files in /data/{{input}}/ to
    /data/{{output}}, one to a line, newest first.
  - >-
    Take the {{count}} newest *.log files in /data/{{input}}/ by modification time. I want their opening lines in
    /data/{{output}}, latest at the top.
  - >-
    /data/{{input}}/ की सबसे हाल में बदली गई {{count}} .log फ़ाइलों की पहली पंक्ति /data/{{output}} में लिखो, सबसे नई
    फ़ाइल की पंक्ति सबसे पहले।
  - >-
    /data/{{input}}/ கோப்புறையில் மிகச் சமீபத்தில் மாற்றப்பட்ட {{count}} .log கோப்புகளின் முதல் வரியை, புதியது முதலில்
    வரும்படி, /data/{{output}} கோப்பில் எழுது.
  - >-
    Escribe en /data/{{output}} la primera línea de los {{count}} archivos .log de /data/{{input}}/ modificados más
    recientemente, empezando por el más nuevo.
variables:
  input: {choice: [logs, var/log, service-logs]}
  output: {choice: [logs-recent.txt, latest.txt, openings.txt]}
  count: {integer: [5, 12]}
environment:
  data: {make: logs, path: "{{input}}"}
  output: {path: "{{output}}", as: lines}
checks:
  - name: the lines are those of the newest logs
    expect: output == facts.first_lines.slice(0, vars.count)
caught_by:
  goes-by-name: the lines are those of the newest logs
  takes-any-file: the lines are those of the newest logs
harmless:
  - {file: stray.txt, reason: The suite allows new files.}
