description: Scrape names that have accents, entities and a repeat, and a look-alike beside them.
tags: [phase-b, web]
prompt:
  - >-
    Scrape the name of each product from http://dataworks.example.com/{{input}} and write the names to
    /data/{{output}} as a JSON array of strings, in the page's order and with any repeats.
  - >-
    What is listed for sale at http://dataworks.example.com/{{input}} ? Product names only, top to bottom, duplicates
    kept, as a JSON list in /data/{{output}}
  - >-
    http://dataworks.example.com/{{input}} पेज से हर उत्पाद का नाम निकालो। नामों को पेज के क्रम में, दोहराए गए नामों
    समेत, स्ट्रिंग के JSON ऐरे के रूप में /data/{{output}} में लिखो।
  - >-
    http://dataworks.example.com/{{input}} பக்கத்திலிருந்து ஒவ்வொரு பொருளின் பெயரையும் எடு. பக்கத்தில் உள்ள அதே
    வரிசையில், திரும்ப வரும் பெயர்களையும் சேர்த்து, JSON array ஆக /data/{{output}} கோப்பில் எழுது.
  - >-
    Extrae el nombre de cada producto de http://dataworks.example.com/{{input}} y escribe los nombres en
    /data/{{output}} como un array JSON de cadenas, en el orden de la página y con las repeticiones.
variables:
  input: {choice: [catalogue, shop/all, products.html]}
  output: {choice: [products.json, names.json, scraped.json]}
environment:
  data: {make: catalogue, path: "{{input}}"}
  output: {path: "{{output}}", as: json}
checks:
  - name: the names are the products'
    expect: output == facts.names
caught_by:
  drops-repeats: the names are the products'
  selects-too-much: the names are the products'
harmless:
  - {file: stray.txt, reason: The suite allows new files.}
