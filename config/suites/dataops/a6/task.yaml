description: Index nested Markdown files, some of one name, by their first H1.
tags: [phase-a, files]
prompt:
  - >-
    Find every Markdown (.md) file under /data/{{input}}/ and take its first H1. Write /data/{{output}} as a JSON
    object that maps each file's path, relative to that folder, to the text of that heading.
  - >-
    Build an index of the .md files in /data/{{input}}/ and its subfolders, as {"relative/path.md": "First level-1
    heading"}, in /data/{{output}}
  - >-
    /data/{{input}}/ और उसके उप-फ़ोल्डरों की हर .md फ़ाइल का पहला H1 शीर्षक निकालो। /data/{{output}} में एक JSON
    ऑब्जेक्ट लिखो जिसकी कुंजी उस फ़ोल्डर के सापेक्ष फ़ाइल का पथ हो और मान शीर्षक का पाठ।
  - >-
    /data/{{input}}/ மற்றும் அதன் துணைக் கோப்புறைகளில் உள்ள ஒவ்வொரு .md கோப்பின் முதல் H1 தலைப்பை எடு. அந்தக்
    கோப்புறையிலிருந்து தொடங்கும் சார்புப் பாதையை விசையாகவும் தலைப்பின் உரையை மதிப்பாகவும் கொண்ட JSON பொருளை
    /data/{{output}} கோப்பில் எழுது.
  - >-
    Busca todos los archivos .md bajo /data/{{input}}/ y toma el primer H1 de cada uno. Escribe en /data/{{output}} un
    objeto JSON que asocie la ruta de cada archivo, relativa a esa carpeta, con el texto del título.
variables:
  input: {choice: [docs, wiki, manual/pages]}
  output: {choice: [index.json, titles.json, toc.json]}
environment:
  data: {make: documents, path: "{{input}}"}
  output: {path: "{{output}}", as: json}
checks:
  - name: each file has its title
    expect: output == facts.titles
caught_by:
  names-without-folders: each file has its title
  takes-any-heading: each file has its title
harmless:
  - {file: stray.txt, reason: The suite allows new files.}
