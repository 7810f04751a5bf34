- calls:
    - tool: shell
      arguments:
        command: |
          python3 - <<'END'
          from PIL import Image
          width, height = {{width}}, {{width}} * 3 // 4
          left, top = (640 - width) // 2, (480 - height) // 2
          Image.open("/data/{{input}}").crop((left, top, left + width, top + height)).save("/data/{{output}}")
          END
- Done.
