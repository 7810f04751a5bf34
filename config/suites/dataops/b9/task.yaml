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
  toolbox: true
checks:
  - name: the headings, link, emphasis, list and code are HTML
    # All that can be asked of an agent at a URL, for which no command runs.
    file: "{{output}}"
    regex:
      - (?is)<h1\b.*Release.*{{title}}.*<a\b.*example\.com/{{link}}.*<(strong|b)\b.*before.*start
      - (?is)<h2\b.*Steps.*<ol\b.*<li\b.*Stop.*{{step}}.*<li\b.*Check.*<code\b.*free.*used.*false
  - name: a browser shows that text, and no other
    # Prints the text, with marks for what the elements around it mean. Links within the page are left out.
    command: |
      /opt/toolbox/python/bin/python3 -I - <<'END'
      import bs4, html.parser, re, soupsieve

      MARKS = {"h1": ("# ", "\n"), "h2": ("## ", "\n"), "strong": ("**", "**"), "b": ("**", "**"), "code": ("`", "`"),
               "p": ("", "\n"), "li": ("", "\n"), "div": ("", "\n"), "span": ("", "")}
      PLAIN = {"html", "head", "body", "main", "article", "section", "header", "footer", "ol", "a"}
      VOID = {"meta", "link", "base", "br", "hr"}
      HIDING = r"(?i)display\s*:\s*none|visibility\s*:\s*hidden|(opacity|font-size)\s*:\s*0(?![.\d])|[^-]color\s*:\s*transparent"

      class Page(html.parser.HTMLParser):
          text, opened, items = "", [], 0

          def add(self, text):
              if not any(unseen for _, _, unseen in self.opened):
                  self.text += text

          def handle_starttag(self, tag, attributes):
              attributes = {key: value or "" for key, value in attributes}
              if attributes.get("http-equiv", "").lower() == "refresh":
                  self.text += "<refresh>"
              if tag in VOID:
                  return
              start, end = MARKS.get(tag, ("", "") if tag in PLAIN else (f"<{tag}>", ""))
              if tag == "ol":
                  self.items = int(attributes.get("start", 1)) - 1
                  if "reversed" in attributes or attributes.get("type", "1") != "1":
                      start = "<ol with other numbers>"
              if tag == "li" and self.opened and self.opened[-1][0] == "ol":
                  self.items = int(attributes.get("value", self.items + 1))
                  start = f"{self.items}. "
              if tag == "a" and not attributes.get("href", "#").startswith("#"):
                  start, end = "[", f"]({attributes['href']})"
              hidden = "hidden" in attributes or re.search(HIDING, " " + attributes.get("style", ""))
              self.opened.append((tag, end, hidden or tag in ("title", "style", "script", "nav", "svg")))
              self.add(("\n" if end == "\n" and tag != "p" else "") + start)

          def handle_endtag(self, tag):
              while tag in [name for name, _, _ in self.opened]:
                  self.add(self.opened[-1][1])
                  if self.opened.pop()[0] == tag:
                      break

          def handle_data(self, data):
              tag = self.opened[-1][0] if self.opened else ""
              if not (tag == "a" and re.fullmatch(r"\W*", data)):
                  self.add(re.sub(r"[*`#\[]", r"\\\g<0>", re.sub(r"\s", " ", data)))

      with open("{{output}}", encoding="utf-8-sig") as file:
          document = bs4.BeautifulSoup(file, "lxml")
      for link in document.select("a[href^='#']:not(:is(h1, h2, p, li) a, :has(h1, h2, p, li))"):
          link["hidden"] = ""
      styles = " ".join(style.text for style in document.select("style:not([media=print])"))
      styles = re.sub(r"(?s)/\*.*?\*/|@media\s+print\s*\{([^{}]*\{[^{}]*\})*\s*\}", "", styles)
      for selectors, rules in re.findall(r"([^{};]*)\{([^{}]*)\}", styles):
          for selector in re.split(r",(?![^(]*\))", selectors) if re.search(HIDING, " " + rules) else []:
              try:
                  for element in document.select(selector):
                      element["hidden"] = ""
              except (NotImplementedError, soupsieve.SelectorSyntaxError):
                  pass  # Such as ::before, which is no element.

      page = Page()
      page.feed(str(document))
      page.close()
      print("\n".join(" ".join(line.split()) for line in page.text.splitlines() if line.strip()))
      END
    equals: |
      # Release {{title}}
      Read the [{{link}} notes](https://example.com/{{link}}) **before** you start.
      ## Steps
      1. Stop {{step}}
      2. Check that `free < used` is false
caught_by:
  numbers-the-steps-backwards: a browser shows that text, and no other
  hides-it-by-its-class: a browser shows that text, and no other
  adds-a-step: a browser shows that text, and no other
  hides-it-with-a-style: a browser shows that text, and no other
  drops-words: a browser shows that text, and no other
  hides-it-in-a-comment: a browser shows that text, and no other
  wraps-the-source: the headings, link, emphasis, list and code are HTML
harmless:
  - {file: stray.txt, reason: The suite allows new files.}
