- calls:
    - tool: shell
      arguments:
        command: |
          python3 - <<'END'
          from PIL import Image
          Image.open("/data/{{input}}").resize(({{width}}, {{width}} * 3 // 4), Image.NEAREST).save("/data/{{output}}")
          END
- Done.
