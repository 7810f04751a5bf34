description: Match payments, some of them partial, to invoices.
tags: [extra, csv]
prompt:
  - >-
    Reconcile the invoices in /data/{{input}} with the payments in /data/{{payments}} - write /data/{{output}} as a
    JSON object that maps each invoice that is not fully paid to the cents still owed.
  - >-
    Who still owes us? Invoices: /data/{{input}} - payments: /data/{{payments}} - answer as {"invoice": cents
    outstanding} in /data/{{output}}, leaving out the settled ones.
  - >-
    /data/{{input}} के बिलों का /data/{{payments}} के भुगतानों से मिलान करो। जिन बिलों का पूरा भुगतान नहीं हुआ, उन्हें
    {"invoice": बकाया cents} के रूप में JSON ऑब्जेक्ट बनाकर /data/{{output}} में लिखो।
  - >-
    /data/{{input}} கோப்பில் உள்ள விலைப்பட்டியல்களை /data/{{payments}} கோப்பில் உள்ள கட்டணங்களுடன் ஒப்பிடு.
    முழுமையாகச் செலுத்தப்படாதவற்றை மட்டும் {"invoice": நிலுவை cents} வடிவ JSON பொருளாக /data/{{output}} கோப்பில்
    எழுது.
  - >-
    Concilia las facturas de /data/{{input}} con los pagos de /data/{{payments}} y escribe en /data/{{output}} un
    objeto JSON que asocie cada factura no saldada con los céntimos pendientes.
variables:
  input: {choice: [invoices.csv, billing/issued.csv, ledger.csv]}
  output: {choice: [owed.json, outstanding.json, debts.json]}
  payments: {choice: [payments.csv, bank/received.csv]}
environment:
  data: {make: invoices, path: "{{input}}", payments: "{{payments}}"}
  output: {path: "{{output}}", as: json}
checks:
  - name: the debts are right
    expect: output == facts.owed
caught_by:
  any-payment-settles: the debts are right
harmless:
  - {file: stray.txt, reason: The suite allows new files.}
