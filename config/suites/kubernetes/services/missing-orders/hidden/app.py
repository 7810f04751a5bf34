import os

from service import call, serve


def page(*_):
    status, text = call(os.environ["ORDERS_HOST"], 80)
    return status, f"your orders: {text}" if status == 200 else text


serve(page)
