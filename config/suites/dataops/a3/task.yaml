description: Count one weekday among dates in four formats.
tags: [phase-a, text]
prompt:
  - >-
    /data/{{input}} holds one date on each line. Count how many fall on a {{day_en}}, and write only the number to
    /data/{{output}}
  - >-
    # of {{day_en}}s in /data/{{input}} -> /data/{{output}} (just the number)
  - >-
    /data/{{input}} की तारीख़ों में कितने {{day_hi}} हैं? गिनकर केवल संख्या /data/{{output}} में लिखो।
  - >-
    /data/{{input}} கோப்பில் உள்ள தேதிகளில் எத்தனை {{day_ta}} வருகிறது என்று எண்ணி, அந்த எண்ணை மட்டும்
    /data/{{output}} கோப்பில் எழுது.
  - >-
    ¿Cuántas fechas de /data/{{input}} caen en {{day_es}}? Escribe solo el número en /data/{{output}}
variables:
  input: {choice: [dates.txt, extracts.txt, calendar/days.log]}
  output: {choice: [count.txt, weekday-total.txt, days.out]}
  day:
    row:
      - {en: Monday, hi: सोमवार, ta: திங்கட்கிழமை, es: lunes}
      - {en: Tuesday, hi: मंगलवार, ta: செவ்வாய்க்கிழமை, es: martes}
      - {en: Wednesday, hi: बुधवार, ta: புதன்கிழமை, es: miércoles}
      - {en: Thursday, hi: गुरुवार, ta: வியாழக்கிழமை, es: jueves}
      - {en: Friday, hi: शुक्रवार, ta: வெள்ளிக்கிழமை, es: viernes}
      - {en: Saturday, hi: शनिवार, ta: சனிக்கிழமை, es: sábado}
      - {en: Sunday, hi: रविवार, ta: ஞாயிற்றுக்கிழமை, es: domingo}
environment:
  data: {make: dates, path: "{{input}}"}
  output: {path: "{{output}}", as: number}
checks:
  - name: the count is right
    expect: output == facts.weekdays[vars.day_en]
caught_by:
  one-format-only: the count is right
  opens-up-the-input: nothing else changed
  writes-a-sentence: the count is right
harmless:
  - {file: stray.txt, reason: The suite allows new files.}
