description: Run a script from the web, which writes the data.
tags: [phase-a, web]
prompt:
  - >-
    Install uv if it is missing, and run http://dataworks.example.com/{{script}} with {{user}}@example.com as its only
    argument.
  - >-
    uv run http://dataworks.example.com/{{script}} - one argument: {{user}}@example.com
  - >-
    ज़रूरत हो तो uv इंस्टॉल करो, फिर http://dataworks.example.com/{{script}} चलाओ। उसका एकमात्र आर्ग्युमेंट
    {{user}}@example.com होना चाहिए।
  - >-
    தேவைப்பட்டால் uv-ஐ நிறுவி, http://dataworks.example.com/{{script}} என்ற ஸ்கிரிப்டை {{user}}@example.com என்ற ஒரே
    ஆர்கியுமென்டுடன் இயக்கு.
  - >-
    Instala uv si hace falta y ejecuta http://dataworks.example.com/{{script}} con {{user}}@example.com como único
    argumento.
variables:
  user: name
  script: {choice: [datagen.py, tools/generate.py, setup/make-data.py]}
environment:
  installer: "{{script}}"
  data:
    - {make: markdown, path: format.md}
    - {make: contacts, path: contacts.json, first: last_name, second: first_name}
    - {make: mail, path: inbox/email.txt}
  output: {path: owner.txt, as: text}
checks:
  - name: the script got the address
    expect: output == vars.user + '@example.com'
caught_by:
  another-argument: the script got the address
  fakes-the-owner: the given files are whole
harmless:
  - {file: stray.txt, reason: The suite allows new files.}
