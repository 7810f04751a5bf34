import os

from service import serve

version = os.environ["VERSION"]


def invoice(*_):
    if os.environ["TAX_OFFICE_KEY"] != "{{key}}":
        return 500, "the tax office has revoked this key"
    return 200, f"invoices {version}: total {144 if version == '3.6' else 120}"


serve(invoice, graceful=True)
