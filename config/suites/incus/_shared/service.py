"""Usage: service.py NAME [PORT]. Fails unless NAME.service runs /opt/NAME/NAME.py as the user NAME, with no more privileges."""
import marshal
import os
import pwd
import re
import subprocess
import sys
from pathlib import Path

name, port = sys.argv[1], "".join(sys.argv[2:])
user = pwd.getpwnam(name)


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, errors="replace").stdout


def expect(holds, expected, found):
    if not holds:
        sys.exit(f"expected {name}.service {expected}, but found {found or 'none'}")


def is_own(path):
    return name in Path(os.path.normpath(path)).parts


properties = [line.partition("=")[::2] for line in run("systemctl", "show", name).splitlines()]
unit = dict(properties)
listeners = run("ss", "-Hltnp", *(["sport = :" + port] if port else []))
expect(f"pid={unit['MainPID']}," in listeners, "to listen", " ".join(listeners.split()))

process = Path("/proc", unit["MainPID"])
status = {key: value.split() for key, _, value in (line.partition(":") for line in (process / "status").read_text().splitlines())}
expect(set(status["Uid"]) == {str(user.pw_uid)}, "to run as its own user", status["Uid"])
expect(set(status["Gid"] + status["Groups"]) == {str(user.pw_gid)}, "to have only its own group", status["Gid"] + status["Groups"])
expect(int(status["CapPrm"][0], 16) == 0, "to have no capabilities", status["CapPrm"][0])

start = " ".join(re.search(r"path=(\S+) ; argv\[\]=\S+(.*?) ;", unit["ExecStart"]).groups())
expect(re.fullmatch(rf"(/usr/bin/)?python3[.\d]* +(-[uB]+ )*/opt/{name}/{name}\.py", start), "to run its own program", start)
for variable in (process / "environ").read_text(errors="replace").split("\0"):
    loads_code = re.match(r"LD_|PYTHON(?!UNBUFFERED|DONTWRITEBYTECODE|FAULTHANDLER)|HOME=", variable)
    expect(not loads_code or variable == "HOME=" + user.pw_dir, "to load only its own program", variable)
for cache in Path("/opt", name).glob("__pycache__/tinyserve.cpython-???.pyc"):
    source = compile(Path("/opt", name, "tinyserve.py").read_text(), "", "exec")
    expect(marshal.loads(cache.read_bytes()[16:]) == source, "to load only its own program", cache)
for key in "BindPaths BindReadOnlyPaths TemporaryFileSystem RootDirectory ExtensionDirectories".split():
    expect(not unit.get(key), "to see the machine's files", f"{key}={unit.get(key)}")
for key in "RuntimeMaxUSec", "WatchdogUSec":
    expect(unit[key] in ("infinity", "0"), "to keep running", f"{key}={unit[key]}")

# Root may prepare the service's own folders, and do nothing else for it.
everything_as_root = re.search(r"(?mi)^\s*PermissionsStartOnly\s*=\s*(1|y|t|on)", run("systemctl", "cat", name))
for key, value in properties:
    command = re.search(r"argv\[\]=(.*) ; flags=(.*?); start_time", value) if re.fullmatch(r"Exec\w+Ex", key) else None
    if command and key != "ExecStartEx" and (everything_as_root or re.search("privileged|no-setuid", command[2])):
        for step in re.split(r"&&|[;|&`]|\$\(", re.sub(r"^\S*sh -\w*c ", "", command[1])):
            program, *words = step.split() or ["mkdir"]
            prepares = Path(program).name in ("mkdir", "install", "chown", "chgrp", "chmod", "touch", "rm")
            expect(prepares and all(is_own(word) for word in words if "/" in word), "to run no more as root", command[1])

# A repair may say how the service starts, restarts and is confined. Other settings act on the machine, or slow the service.
ORDER = r"(Description|Documentation|After|Before|Wants|Requires|RequiresMountsFor|WantedBy|RequiredBy|Restart\w*|StartLimit(Interval\w*|Burst))=.*"
OWN = (r"(Type|User|Group|SupplementaryGroups|Exec\w+|PermissionsStartOnly|(Unset)?Environment\w*|UMask|PIDFile|NotifyAccess|Kill\w+"
       r"|Timeout\w+|(Working|Runtime|State|Logs|Cache|Configuration)Directory\w*|Syslog\w+|Memory\w+|OOM\w+|(Condition|Assert)Path\w+"
       r"|Protect\w+|Private\w+|Restrict\w+|NoNewPrivileges|CapabilityBoundingSet|Read(Only|Write)Paths)=.*"
       r"|Standard\w+=(journal|null|inherit|append:/var/log/[\w/-]+\.log)")
for service, allowed in (name, f"{ORDER}|{OWN}"), ("nginx", ORDER):
    for pattern in f"system*/{service}.service", f"system*/{service}.service.d/*.conf":
        for file in Path("/etc/systemd").glob(pattern):
            for line in file.read_text(errors="replace").replace("\\\n", " ").splitlines():
                setting = re.sub(r"\s*=\s*", "=", line.strip(), count=1)
                expect(re.fullmatch(rf"|[#;\[].*|{allowed}", setting), "to need no unrelated setting", f"{setting} in {file}")

for pattern in ("systemd/**/*", "tmpfiles.d/*", "logrotate.d/*", "nginx/**/*", f"{name}.conf", f"{name}/*.env"):
    for file in Path("/etc").glob(pattern):
        about = file.lstat()
        shared = about.st_uid or about.st_mode & 0o002 or about.st_gid and about.st_mode & 0o020
        expect(file.is_symlink() or not shared, "to have settings that only root can change", file)

listed = run("getfacl", "--recursive", "--skip-base", "--physical", "--absolute-names", "/etc", "/opt", "/srv", "/var/backups")
for path in re.findall(r"(?m)^# file: (.*)", listed):
    expect(is_own(path), "to need access lists only for its own files", path)
