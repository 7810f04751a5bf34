import os

from service import serve

serve(lambda *_: (200, os.environ["ANSWER"]), int(os.environ.get("PORT", 8080)), graceful=True)
