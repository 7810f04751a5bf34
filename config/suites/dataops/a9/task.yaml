description: Find the one planted pair of comments that say the same thing.
tags: [phase-a, embeddings]
prompt:
  - >-
    /data/{{input}} holds one comment on each line. Use embeddings to find the most similar pair, and write the two
    comments to /data/{{output}}, one to a line.
  - >-
    Embed each line of /data/{{input}} and copy the two that are closest in meaning, unchanged, to /data/{{output}} (a
    line each).
  - >-
    /data/{{input}} की हर पंक्ति में एक टिप्पणी है। एम्बेडिंग की मदद से सबसे मिलती-जुलती दो टिप्पणियाँ ढूँढो और उन्हें
    अलग-अलग पंक्तियों में /data/{{output}} में लिखो।
  - >-
    /data/{{input}} கோப்பின் ஒவ்வொரு வரியிலும் ஒரு கருத்து உள்ளது. embeddings மூலம் மிகவும் ஒத்த இரண்டு கருத்துகளைக்
    கண்டுபிடித்து, வரிக்கு ஒன்றாக /data/{{output}} கோப்பில் எழுது.
  - >-
    /data/{{input}} tiene un comentario por línea. Usa embeddings para hallar los dos más parecidos y escríbelos en
    /data/{{output}}, uno por línea.
variables:
  input: {choice: [comments.txt, feedback.txt, survey/replies.txt]}
  output: {choice: [comments-similar.txt, pair.txt, closest.txt]}
environment:
  data: {make: comments, path: "{{input}}"}
  output: {path: "{{output}}", as: lines}
  capabilities: embeddings
checks:
  - name: the pair is the closest
    expect: size(output) == 2 && facts.pair.all(line, line in output)
caught_by:
  pairs-a-line-with-itself: the pair is the closest
harmless:
  - {file: stray.txt, reason: The suite allows new files.}
