- calls:
    - tool: shell
      arguments:
        command: |
          python3 - <<'END'
          import markdown
          body = markdown.markdown(open("/data/{{input}}").read(), extensions=["toc"], extension_configs={"toc": {"permalink": True}})
          style = "h1 a, h2 a { opacity: 0 } h1:hover a, h2:hover a { opacity: 1 }"
          open("/data/{{output}}", "w").write(f"<!doctype html><title>Notes</title><style>{style}</style><body>{body}</body>")
          END
- Done.
