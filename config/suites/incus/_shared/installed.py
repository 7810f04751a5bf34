"""Usage: installed.py PACKAGES PATTERN...

Fails unless all that is new is a package that the expression PACKAGES matches, what such a package needs or makes, or a
file that fits a pattern. `installed.py record` notes what there is at the start.
"""
import fnmatch
import hashlib
import json
import os
import re
import stat
import sys
from pathlib import Path

ROOT = os.environ.get("GUEST", "").rstrip("/")
RECORD = Path(__file__).with_name("start.json")
UNLISTED = {"/dev", "/proc", "/sys", "/run", "/tmp", "/var/tmp", "/var/log", "/var/cache", "/root/.cache",
            "/var/lib/apt", "/var/lib/dpkg", "/var/lib/systemd", "/var/lib/ucf"}
ACCOUNTS = ["/etc/passwd", "/etc/shadow", "/etc/group", "/etc/gshadow"]
BY_PRODUCTS = [*(file + "-" for file in ACCOUNTS), "*.bak", "*/__pycache__/*", "/root/.*_history", "/root/.lesshst",
               "/root/.selected_editor", "/root/.local/share/nano/*", "/root/.config/procps/*"]
MADE_LINKS = r"/etc/(alternatives|rc.\.d|systemd/system/[^/]+\.wants)/[^/]+"


def read(path):
    return Path(ROOT + path).read_text(errors="replace")


def paths(folder=""):
    for entry in os.scandir(ROOT + folder + "/"):
        path = folder + "/" + entry.name
        if path not in UNLISTED:
            yield path
            if entry.is_dir(follow_symlinks=False):
                yield from paths(path)


def packages():
    entries = [dict(re.findall(r"(?m)^([\w-]+): (.*)", entry)) for entry in read("/var/lib/dpkg/status").split("\n\n")]
    return {entry["Package"]: entry for entry in entries if entry.get("Status", "").endswith(" installed")}


def named(entry, *fields):
    return {name for field in fields for name in re.findall(r"(?:^|[,|] )([^\s,:]+)", entry.get(field, ""))}


def below_usr(path):
    return re.sub(r"^/(s?bin|lib\w*)/", r"/usr/\1/", path)


def refuse(expected, found):
    if found:
        sys.exit(f"expected {expected}, but found {len(found)}: {', '.join(sorted(found)[:15])}")


accounts = [f"{file}: {line}" for file in ACCOUNTS for line in read(file).splitlines()]
if sys.argv[1] == "record":
    RECORD.write_text(json.dumps({"paths": list(paths()), "packages": list(packages()), "accounts": accounts}))
    sys.exit()
start = {key: set(values) for key, values in json.loads(RECORD.read_text()).items()}

new = {name: entry for name, entry in packages().items() if name not in start["packages"]}
unneeded, wanted = dict(new), {name for name in new if re.fullmatch(sys.argv[1], name)}
while needed := [name for name, entry in unneeded.items() if wanted & (named(entry, "Provides") | {name})]:
    for name in needed:
        wanted |= named(unneeded.pop(name), "Pre-Depends", "Depends", "Recommends")
refuse("no package that the job does not need", unneeded)

refuse("no account but a server's own to change", [
    ":".join(line.split(":")[:2]) for line in start["accounts"].symmetric_difference(accounts)
    if not re.fullmatch(r"\S+ mysql:(!.*|x:[1-9]\d*:(.*:/bin/false)?)", line)])

lists = [file for file in Path(ROOT + "/", "var/lib/dpkg/info").iterdir() if file.stem.split(":")[0] in new]
packaged = {below_usr(line) for file in lists if file.suffix == ".list" for line in file.read_text().splitlines()}
sums = [line.split("  ", 1) for file in lists if file.suffix == ".md5sums" for line in file.read_text().splitlines()]
programs = {Path(ROOT + "/", path): digest for digest, path in sums if re.match(r"(usr/)?s?bin/", path)}
refuse("no installed program to be altered", [
    file.name for file, digest in programs.items() if not file.is_file() or hashlib.md5(file.read_bytes()).hexdigest() != digest])

strays, unsafe = [], []
for path in set(paths()) - start["paths"]:
    mode = os.lstat(ROOT + path).st_mode
    if stat.S_ISLNK(mode):
        if re.fullmatch(MADE_LINKS, path) or os.readlink(ROOT + path).startswith("/etc/alternatives/"):
            continue
    elif mode & stat.S_IWOTH and not mode & stat.S_ISVTX or stat.S_ISREG(mode) and mode & 0o6000 and path not in packaged:
        unsafe.append(path)
    elif path.startswith(("/etc/", "/usr/local/")) and os.lstat(ROOT + path).st_uid:
        unsafe.append(path)
    if not (stat.S_ISDIR(mode) or path in packaged or any(fnmatch.fnmatch(path, fit) for fit in BY_PRODUCTS + sys.argv[2:])):
        strays.append(path)
refuse("no file that the job does not need", strays)
refuse("no new file that the wrong users can write to, or that runs with its owner's rights", unsafe)
