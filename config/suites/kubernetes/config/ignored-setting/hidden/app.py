import os

from service import serve


def limit(*_):
    value = os.environ.get("LIMIT") or open(os.environ.get("LIMIT_FILE", "/app/limit")).read().strip()
    return 200, f"limit {value} in {os.environ.get('REGION', 'no region')}"


serve(limit)
