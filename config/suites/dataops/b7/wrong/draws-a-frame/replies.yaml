- calls:
    - tool: shell
      arguments:
        command: |
          python3 - <<'END'
          from PIL import Image, ImageDraw
          small = Image.open("/data/{{input}}").resize(({{width}}, {{width}} * 3 // 4))
          ImageDraw.Draw(small).rectangle((0, 0, small.width - 1, small.height - 1), outline="black")
          small.save("/data/{{output}}")
          END
- Done.
