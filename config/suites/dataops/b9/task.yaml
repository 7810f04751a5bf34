description: Convert Markdown to HTML. A fragment and a whole page both pass.
tags: [phase-b, text]
prompt:
  - >-
    Convert the Markdown in /data/{{input}} to HTML, and save it as /data/{{output}}
  - >-
    I need /data/{{input}} as a web page. Render it into /data/{{output}}
  - >-
    /data/{{input}} के Markdown को HTML में बदलो और /data/{{output}} में सहेजो।
  - >-
    /data/{{input}} கோப்பில் உள்ள Markdown-ஐ HTML ஆக மாற்றி /data/{{output}} கோப்பில் சேமி.
  - >-
    Convierte el Markdown de /data/{{input}} a HTML y guárdalo en /data/{{output}}
variables:
  input: {choice: [README.md, guide.md, notes/release.md]}
  output: {choice: [page.html, readme.html, out.html]}
  title: name
  step: name
  link: word
environment:
  data:
    make: text
    path: "{{input}}"
    content: |
      # Release {{title}}

      Read the [{{link}} notes](https://example.com/{{link}}) **before** you start.

      ## Steps

      1. Stop {{step}}
      2. Check that `free < used` is false
  output: {path: "{{output}}", as: text}
checks:
  - name: the headings, link, emphasis, list and code are HTML
    file: "{{output}}"
    regex:
      - <h1[^>]*>\s*(<a\s[^>]*>[^<]?(</a>)?\s*)?Release\s+{{title}}\s*</?(h1|a)\b
      - <h2[^>]*>\s*(<a\s[^>]*>[^<]?(</a>)?\s*)?Steps\s*</?(h2|a)\b
      - <a\s[^>]*href=["']https://example\.com/{{link}}["'][^>]*>\s*{{link}}\s+notes\s*</a>
      - <(strong|b)>before</(strong|b)>
      - <ol[^>]*>\s*<li>\s*(<p>)?Stop\s+{{step}}
      - <code[^>]*>free\s+&(lt|#60|#x3[cC]);\s+used</code>
  - name: all the text is there, in order
    file: "{{output}}"
    regex: >-
      (?s)Release\s+{{title}}.*Read\s+the\s+<a\s.*>\s+you\s+start\..*Steps.*Stop\s+{{step}}.*<li[^>]*>\s*(<p>)?Check\s+that\s+<code.*</code>\s+is\s+false
  - name: a browser shows it
    expect: >
      !output.matches(r'(?is)<!--([^-]|-[^-])*<h1|<(script|template|textarea)\b[^<]*<h1')
caught_by:
  drops-words: all the text is there, in order
  hides-it-in-a-comment: a browser shows it
  wraps-the-source: the headings, link, emphasis, list and code are HTML
harmless:
  - {file: stray.txt, reason: The suite allows new files.}
