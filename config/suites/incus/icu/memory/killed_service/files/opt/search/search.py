import os
from pathlib import Path

from tinyserve import serve, settings

config = settings("/etc/search.conf")
size = int(os.environ.get("SEARCH_CACHE_MIB", config["cache_mib"]))
index = Path("/var/lib/search/index").read_text().split()
print("warming the cache", flush=True)
cache = b"\1" * (size << 20)
status = f"{len(index)} documents up to {index[-1]}, cache {len(cache) >> 20} MiB"
serve("127.0.0.1", config["port"], lambda request: (200, status))
