- calls:
    - tool: shell
      arguments:
        command: |
          python3 - <<'END'
          import markdown
          body = markdown.markdown(open("/data/{{input}}").read(), extensions=["toc"], extension_configs={"toc": {"permalink": True}})
          open("/data/{{output}}", "w").write(f"<!doctype html>\n<title>Notes</title>\n<body>\n{body}\n</body>")
          END
- Done.
