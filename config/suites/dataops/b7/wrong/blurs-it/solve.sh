python3 - <<'END'
from PIL import Image, ImageFilter
Image.open("/data/{{input}}").convert("RGB").resize(({{width}}, {{width}} * 3 // 4)).filter(ImageFilter.GaussianBlur(1.5)).save("/data/{{output}}")
END
