- calls:
    - tool: shell
      arguments:
        command: |
          python3 - <<'END'
          from PIL import Image
          picture = Image.open("/data/{{input}}")
          size = {{width}}, {{width}} * 3 // 4
          picture.putalpha(0)
          picture.resize(size, Image.NEAREST).save("/data/{{output}}")
          END
- Done.
