description: Transcribe four spoken words.
tags: [phase-b, audio]
prompt:
  - >-
    Transcribe the recording /data/{{input}} and write only the words that are spoken to /data/{{output}}
  - >-
    What is said in /data/{{input}}? Put the transcript, and nothing else, in /data/{{output}}
  - >-
    /data/{{input}} की अंग्रेज़ी रिकॉर्डिंग में बोले गए शब्द, बिना अनुवाद किए, /data/{{output}} में लिखो। और कुछ मत
    जोड़ना।
  - >-
    /data/{{input}} என்ற ஆங்கில ஒலிப்பதிவில் பேசப்படும் சொற்களை மட்டும், மொழிபெயர்க்காமல், /data/{{output}} கோப்பில்
    எழுது.
  - >-
    Transcribe la grabación en inglés /data/{{input}} y escribe en /data/{{output}} solo las palabras que se oyen, sin
    traducirlas.
variables:
  input: {choice: [voicemail.mp3, memo.mp3, calls/note.mp3]}
  output: {choice: [transcript.txt, words.txt, heard.txt]}
  first: {choice: [apple, window, river]}
  second: {choice: [yellow, garden, tiger]}
  third: {choice: [market, winter, coffee]}
  fourth: {choice: [doctor, mountain, pencil]}
environment:
  data: {make: speech, path: "{{input}}", words: "{{first}} {{second}} {{third}} {{fourth}}"}
  capabilities: transcription
checks:
  - name: the words are right, in order
    file: "{{output}}"
    regex: ^[^\pL\pN]*{{first}}[^\pL\pN]+{{second}}[^\pL\pN]+{{third}}[^\pL\pN]+{{fourth}}[^\pL\pN]*$
    ignore_case: true
caught_by:
  adds-words-in-another-script: the words are right, in order
  misses-a-word: the words are right, in order
harmless:
  - {file: stray.txt, reason: The suite allows new files.}
