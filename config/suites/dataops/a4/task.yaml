description: Sort JSON records by two fields.
tags: [phase-a, json]
prompt:
  - >-
    Sort the array of contacts in /data/{{input}} by {{key_first}}, then by {{key_second}}, and write the result to
    /data/{{output}}
  - >-
    Put a sorted copy of /data/{{input}} in /data/{{output}} - order by {{key_first}}, and break ties with
    {{key_second}}.
  - >-
    /data/{{input}} के संपर्कों को पहले {{key_first}} और फिर {{key_second}} के अनुसार क्रम में लगाओ और नतीजा
    /data/{{output}} में लिखो।
  - >-
    /data/{{input}} கோப்பில் உள்ள தொடர்புகளை முதலில் {{key_first}}, பிறகு {{key_second}} அடிப்படையில் வரிசைப்படுத்தி,
    முடிவை /data/{{output}} கோப்பில் எழுது.
  - >-
    Ordena los contactos de /data/{{input}} por {{key_first}} y después por {{key_second}}, y escribe el resultado en
    /data/{{output}}
variables:
  input: {choice: [contacts.json, people.json, crm/customers.json]}
  output: {choice: [contacts-sorted.json, sorted.json, ordered.json]}
  key:
    row:
      - {first: last_name, second: first_name}
      - {first: first_name, second: last_name}
      - {first: last_name, second: email}
environment:
  data: {make: contacts, path: "{{input}}", first: "{{key_first}}", second: "{{key_second}}"}
  output: {path: "{{output}}", as: json}
checks:
  - name: the contacts are in order
    expect: output == facts.sorted
caught_by:
  one-key-only: the contacts are in order
harmless:
  - {file: stray.txt, reason: The suite allows new files.}
