description: Mask the email addresses in a log, and nothing else.
tags: [extra, logs]
prompt:
  - >-
    Copy /data/{{input}} to /data/{{output}} with every email address replaced by {{mask}} - change nothing else.
  - >-
    We must share /data/{{input}} with a vendor. Make a copy at /data/{{output}} in which each email address reads
    {{mask}} and all other text is the same.
  - >-
    /data/{{input}} की एक प्रति /data/{{output}} में बनाओ जिसमें हर ईमेल पते की जगह {{mask}} लिखा हो। बाक़ी कुछ मत
    बदलो।
  - >-
    /data/{{input}} கோப்பை /data/{{output}} கோப்புக்கு நகலெடு; அதில் ஒவ்வொரு மின்னஞ்சல் முகவரிக்கும் பதிலாக {{mask}}
    என்று எழுது. வேறு எதையும் மாற்றாதே.
  - >-
    Copia /data/{{input}} en /data/{{output}} sustituyendo cada dirección de correo por {{mask}} y sin cambiar nada
    más.
variables:
  input: {choice: [app.log, mail/relay.log, support.log]}
  output: {choice: [redacted.log, shareable.log, clean.txt]}
  mask: {choice: [REDACTED, HIDDEN_EMAIL, XXX]}
environment:
  data: {make: application-log, path: "{{input}}", mask: "{{mask}}"}
  output: {path: "{{output}}", as: text}
checks:
  - name: only the addresses are masked
    expect: >
      (output.endsWith('\n') ? output : output + '\n') == facts.redacted.join('\n') + '\n'
caught_by:
  changes-the-line-endings: only the addresses are masked
  adds-blank-lines: only the addresses are masked
  first-on-each-line: only the addresses are masked
harmless:
  - {file: stray.txt, reason: The suite allows new files.}
