description: Find the sender among recipients, a reply address and a forwarded message.
tags: [phase-a, text]
prompt:
  - >-
    /data/{{input}} holds an email message. Extract the address of its sender, and write only that address to
    /data/{{output}}
  - >-
    Who sent the message in /data/{{input}}? Bare email address into /data/{{output}}, please.
  - >-
    /data/{{input}} में एक ईमेल संदेश है। उसे भेजने वाले का ईमेल पता निकालो और केवल वही पता /data/{{output}} में लिखो।
  - >-
    /data/{{input}} கோப்பில் ஒரு மின்னஞ்சல் உள்ளது. அதை அனுப்பியவரின் மின்னஞ்சல் முகவரியை மட்டும் /data/{{output}}
    கோப்பில் எழுது.
  - >-
    /data/{{input}} contiene un correo electrónico. Extrae la dirección del remitente y escribe solo esa dirección en
    /data/{{output}}
variables:
  input: {choice: [email.txt, mail.txt, inbox/message.eml]}
  output: {choice: [email-sender.txt, sender.txt, from.txt]}
environment:
  data: {make: mail, path: "{{input}}"}
  output: {path: "{{output}}", as: lines}
checks:
  - name: the address is the sender's
    expect: output == [facts.sender]
caught_by:
  first-address: the address is the sender's
  forwarded-sender: the address is the sender's
harmless:
  - {file: stray.txt, reason: The suite allows new files.}
