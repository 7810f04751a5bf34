description: Resize an image and keep its proportions.
tags: [phase-b, image]
prompt:
  - >-
    Resize /data/{{input}} to a width of {{width}} pixels, keeping its proportions, and save it as the PNG file
    /data/{{output}}
  - >-
    Shrink the picture /data/{{input}} so that it is {{width}} px across (same aspect ratio). Output: /data/{{output}}
  - >-
    /data/{{input}} का अनुपात बनाए रखते हुए उसकी चौड़ाई {{width}} पिक्सेल करो और उसे PNG के रूप में /data/{{output}}
    में सहेजो।
  - >-
    /data/{{input}} படத்தை, அதன் விகிதம் மாறாமல், {{width}} பிக்சல் அகலத்துக்குச் சுருக்கி, PNG ஆக /data/{{output}}
    கோப்பில் சேமி.
  - >-
    Reduce /data/{{input}} a {{width}} píxeles de ancho, sin cambiar sus proporciones, y guárdala como PNG en
    /data/{{output}}
variables:
  input: {choice: [photo.png, banner.png, images/poster.png]}
  output: {choice: [small.png, thumbnail.png, resized.png]}
  width: {choice: [64, 100, 160, 200, 240]}
environment:
  data: {make: picture, path: "{{input}}"}
  output: {path: "{{output}}", as: image}
  toolbox: true
checks:
  - name: the size is right
    expect: output.format == 'png' && output.width == vars.width && output.height * 4 == vars.width * 3
  - name: it is the whole picture
    expect: facts.tiles.all(index, level, math.abs(output.tiles[index] - level) <= 12)
  - name: nothing is drawn on it, and its colours are kept
    # Filters differ near an edge, so a level may be further off where those around it vary.
    command: |
      /opt/toolbox/python/bin/python3 -I - <<'END'
      import sys
      from PIL import Image, ImageFilter

      try:
          found = Image.open("{{output}}").convert("RGBA").resize(({{width}}, {{width}} * 3 // 4))
      except OSError as error:
          sys.exit(f"expected a picture, but found: {error}")
      model = Image.open("{{input}}").convert("RGBA").resize(found.size, Image.BOX)
      lows, highs = (model.filter(rank(7)).tobytes() for rank in (ImageFilter.MinFilter, ImageFilter.MaxFilter))
      for index, (level, expected, low, high) in enumerate(zip(found.tobytes(), model.tobytes(), lows, highs)):
          if abs(level - expected) > 6 + 0.8 * (high - low):
              y, x = divmod(index // 4, found.width)
              sys.exit(f"expected about {model.getpixel((x, y))} at {x}, {y}, but found {found.getpixel((x, y))}")

      def distance(other):
          return sum((level - expected) ** 2 for level, expected in zip(found.tobytes(), other.tobytes()))

      softest = Image.open("{{input}}").convert("RGBA").resize(found.size, Image.BILINEAR)
      if distance(model.filter(ImageFilter.GaussianBlur(1.2))) < min(distance(model), distance(softest)):
          sys.exit("expected edges as sharp as resizing leaves them, but found them blurred")
      END
caught_by:
  blurs-it: nothing is drawn on it, and its colours are kept
  posterises-it: it is the whole picture
  draws-a-frame: nothing is drawn on it, and its colours are kept
  makes-it-invisible: it is the whole picture
  loses-the-detail: it is the whole picture
  crops: it is the whole picture
  crops-the-middle: it is the whole picture
  makes-it-square: the size is right
harmless:
  - {file: stray.txt, reason: The suite allows new files.}
  - line: Image.open("/data/{{input}}").resize(({{width}}, {{width}} * 3 // 4)).save("/data/{{output}}")
    kind: number
    reason: Three quarters of one more pixel round down to the same height.
