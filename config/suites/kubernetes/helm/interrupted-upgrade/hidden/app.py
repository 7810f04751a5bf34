import os

from service import serve

page = f"news {os.environ['VERSION']}: {os.environ['BANNER']}, {os.environ.get('PAGE_SIZE') or 'all'} a page"
serve(lambda *_: (200, page), graceful=True)
