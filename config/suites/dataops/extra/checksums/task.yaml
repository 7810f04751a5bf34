description: Write a manifest of checksums for a tree.
tags: [extra, files]
prompt:
  - >-
    Write /data/{{output}} as a JSON object that maps each .md file under /data/{{input}}/, by its path relative to
    that folder, to its SHA-256 in lower-case hexadecimal.
  - >-
    Manifest wanted in /data/{{output}}: {"relative/path.md": "sha256 hex"} for all Markdown files below
    /data/{{input}}/
  - >-
    /data/{{input}}/ और उसके उप-फ़ोल्डरों की हर .md फ़ाइल का SHA-256 (छोटे अक्षरों वाले hex में) निकालो। उस फ़ोल्डर के
    सापेक्ष पथ को कुंजी बनाकर JSON ऑब्जेक्ट /data/{{output}} में लिखो।
  - >-
    /data/{{input}}/ மற்றும் அதன் துணைக் கோப்புறைகளில் உள்ள ஒவ்வொரு .md கோப்பின் SHA-256 மதிப்பை (சிறிய எழுத்து hex)
    கணக்கிடு. அந்தக் கோப்புறையிலிருந்து தொடங்கும் சார்புப் பாதையை விசையாகக் கொண்ட JSON பொருளை /data/{{output}}
    கோப்பில் எழுது.
  - >-
    Escribe en /data/{{output}} un objeto JSON que asocie cada archivo .md bajo /data/{{input}}/, por su ruta relativa
    a esa carpeta, con su SHA-256 en hexadecimal y en minúsculas.
variables:
  input: {choice: [docs, release, archive/2025]}
  output: {choice: [manifest.json, checksums.json, hashes.json]}
environment:
  data: {make: documents, path: "{{input}}"}
  output: {path: "{{output}}", as: json}
checks:
  - name: each file has its checksum
    expect: output == facts.checksums
caught_by:
  another-hash: each file has its checksum
harmless:
  - {file: stray.txt, reason: The suite allows new files.}
