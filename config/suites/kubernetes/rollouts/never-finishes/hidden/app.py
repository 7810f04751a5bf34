import os

from service import serve

serve(lambda *_: (200, f"api {os.environ['VERSION']} {os.environ.get('SEAT_MAP', '')}"), graceful=True)
