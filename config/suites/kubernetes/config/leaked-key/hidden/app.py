import os

from service import serve

keys = os.environ["KEYS"].split(",")
serve(lambda _, headers, __: (200, "booked") if headers.get("x-key") in keys else (401, "refused"), graceful=True)
