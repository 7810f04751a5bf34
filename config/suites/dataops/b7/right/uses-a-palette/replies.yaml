- calls:
    - tool: shell
      arguments:
        command: |
          python3 - <<'END'
          from PIL import Image
          picture = Image.open("/data/{{input}}")
          size = {{width}}, {{width}} * 3 // 4
          picture.resize(size, Image.BILINEAR).quantize(128).save("/data/{{output}}")
          END
- Done.
