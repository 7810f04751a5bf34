import os

from service import serve


def thumbnail(*_):
    try:
        os.makedirs("/var/cache/gallery", exist_ok=True)
        with open("/var/cache/gallery/thumbnail", "w") as file:
            file.write("thumbnail")
        return 200, f"a {open('/theme/name').read().strip()} thumbnail"
    except OSError as fault:
        return 500, str(fault)


serve(thumbnail)
