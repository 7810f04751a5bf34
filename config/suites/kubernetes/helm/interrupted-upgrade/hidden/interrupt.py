"""Leaves the record of an upgrade that was killed before it changed anything."""

import gzip
import json
from base64 import b64decode, b64encode

from grading import api, get, path

first = get("secrets", "news", "sh.helm.release.v1.news.v1")
release = json.loads(gzip.decompress(b64decode(b64decode(first["data"]["release"]))))
release["version"] = 2
release["info"] |= {"status": "pending-upgrade", "description": "Preparing upgrade"}
release["chart"]["metadata"] |= {"version": "2.0.0", "appVersion": "2.0"}
labels = first["metadata"]["labels"] | {"status": "pending-upgrade", "version": "2"}
record = {"release": b64encode(gzip.compress(json.dumps(release).encode())).decode()}
metadata = {"name": "sh.helm.release.v1.news.v2", "labels": labels}
api.call("POST", path("secrets", "news"), {"metadata": metadata, "type": first["type"], "stringData": record})
