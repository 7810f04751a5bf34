import os
import time

from service import serve

version = os.environ["VERSION"]
currency = os.environ.get("CURRENCY", "USD") if version == "2.0" else os.environ["SHOP_CURRENCY"]
loaded_at = time.monotonic() + (4 if version == "2.0" else 0)


def loaded():
    return time.monotonic() > loaded_at


def page(*_):
    return (200, f"storefront {version}: tea costs 4 {currency}") if loaded() else (503, "prices are loading")


serve(page, ready=loaded, graceful=True)
