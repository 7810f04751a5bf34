description: Format Markdown in place, exactly as Prettier does.
tags: [phase-a, text]
prompt:
  - >-
    Format /data/{{input}} with prettier@3.4.2, and change the file in place.
  - >-
    /data/{{input}} is a mess. Run Prettier 3.4.2 over it and overwrite it with the result.
  - >-
    /data/{{input}} को prettier@3.4.2 से फ़ॉर्मैट करो और नतीजा उसी फ़ाइल में सहेजो।
  - >-
    /data/{{input}} கோப்பை prettier@3.4.2 கொண்டு வடிவமைத்து, அதே கோப்பில் சேமி.
  - >-
    Da formato a /data/{{input}} con prettier@3.4.2 y guarda el resultado en el mismo archivo.
variables:
  input: {choice: [format.md, notes/draft.md, handbook.md]}
environment:
  data: {make: markdown, path: "{{input}}"}
  output: {path: "{{input}}", as: text}
checks:
  - name: the file is as Prettier leaves it
    expect: output == facts.formatted
may_change:
  files:
    - ./{{input}}: [content]
caught_by:
  tidies-by-hand: the file is as Prettier leaves it
harmless:
  - {file: stray.txt, reason: The suite allows new files.}
