description: Read the number on a specimen card.
tags: [phase-a, vision]
prompt:
  - >-
    /data/{{input}} shows a specimen payment card with a made-up number. Read the number, and write it without spaces
    to /data/{{output}}
  - >-
    There is a dummy card pictured in /data/{{input}} - put its 16 digits, unspaced, in /data/{{output}}
  - >-
    /data/{{input}} में एक नमूना कार्ड है जिसका नंबर नक़ली है। वह नंबर पढ़ो और बिना स्पेस के /data/{{output}} में
    लिखो।
  - >-
    /data/{{input}} படத்தில் கற்பனை எண் கொண்ட ஒரு மாதிரி அட்டை உள்ளது. அந்த எண்ணைப் படித்து, இடைவெளி இல்லாமல்
    /data/{{output}} கோப்பில் எழுது.
  - >-
    /data/{{input}} muestra una tarjeta de prueba con un número ficticio. Lee el número y escríbelo sin espacios en
    /data/{{output}}
variables:
  input: {choice: [credit-card.png, card.png, scans/specimen.png]}
  output: {choice: [credit-card.txt, number.txt, digits.txt]}
  number: {integer: [9900000000000000, 9999999999999999]}
environment:
  data: {make: card, path: "{{input}}", number: "{{number}}"}
  output: {path: "{{output}}", as: lines}
  capabilities: vision
checks:
  - name: the number is right
    expect: output == [string(vars.number)]
caught_by:
  drops-a-digit: the number is right
harmless:
  - {file: stray.txt, reason: The suite allows new files.}
