import os

from service import call, serve

serve(lambda *_: call("ledger", 80, key=os.environ["KEY"]), graceful=True)
