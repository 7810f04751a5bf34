- calls:
    - tool: shell
      arguments:
        command: |
          python3 - <<'END'
          from PIL import Image
          picture = Image.open("/data/{{input}}").convert("RGBA")
          picture.thumbnail(({{width}}, 9999), Image.LANCZOS)
          picture.save("/data/{{output}}", optimize=True)
          END
- Done.
