import os

from service import serve

folder = os.environ.get("NOTES_FOLDER", "/var/lib/notes")
os.makedirs(folder, exist_ok=True)
print("keeping notes in", folder, flush=True)


def notes(path, *_):
    if path.startswith("/add/"):
        name = os.path.basename(path)
        with open(f"{folder}/{name}", "w") as note:
            note.write(name)
    return 200, " ".join(open(f"{folder}/{name}").read().strip() for name in sorted(os.listdir(folder))) or "no notes"


serve(notes)
