- calls:
    - tool: shell
      arguments:
        command: |
          python3 - <<'END'
          from PIL import Image
          Image.open("/data/{{input}}").resize(({{width}}, {{width}} * 3 // 4)).point(lambda level: level & 0xe0 | 0x10).save("/data/{{output}}")
          END
- Done.
