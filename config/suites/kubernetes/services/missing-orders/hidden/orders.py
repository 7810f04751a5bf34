import os

from service import serve

serve(lambda *_: (200, "{{count}}" if os.environ["DATABASE"] == "orders" else "11"))
