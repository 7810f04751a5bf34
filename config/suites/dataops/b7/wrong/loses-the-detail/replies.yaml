- calls:
    - tool: shell
      arguments:
        command: |
          python3 - <<'END'
          from PIL import Image
          picture = Image.open("/data/{{input}}")
          size = {{width}}, {{width}} * 3 // 4
          picture.resize((2, 2), Image.NEAREST).resize(size, Image.NEAREST).save("/data/{{output}}")
          END
- Done.
