"""Runs a node in a container of its own, as 'run NAME', or removes the cgroups of one whose owner died, as 'remove NAME'.

The container's root is an unused user of this machine, so the kernel keeps the kubelet from the machine's settings and
a pod from its files. Its one link leads to the trial's sandbox. It ends when standard input does, however the engine ends.
The first line of that input is the request, in JSON.
"""

import ctypes
import errno
import json
import os
import secrets
import select
import signal
import socket
import subprocess
import sys
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

CGROUPS = Path("/sys/fs/cgroup")
UNIFIED = (CGROUPS / "cgroup.controllers").exists()
V1_CONTROLLERS = {"cpu", "cpuacct", "cpuset", "memory", "devices", "freezer", "blkio", "pids"}
V2_CONTROLLERS = "+cpu +cpuset +memory +pids"
READ_ONLY, NO_SUID, NO_DEVICES, NO_EXEC, REMOUNT, BIND, RECURSIVE, PRIVATE = 1, 2, 4, 8, 32, 4096, 16384, 1 << 18
SET_DEATH_SIGNAL, SET_SECURE_BITS, KEEP_CAPABILITIES, DETACH = 1, 28, 4, 2
NEW_CGROUPS = 1 << 25
libc = ctypes.CDLL(None, use_errno=True)


def call(name: str, *arguments: Any) -> None:
    if getattr(libc, name)(*(os.fsencode(each) if isinstance(each, (str, Path)) else each for each in arguments)):
        raise OSError(ctypes.get_errno(), f"{name}{arguments}: {os.strerror(ctypes.get_errno())}")


def mount(kind: str, target: str, options: str = "", flags: int = 0) -> None:
    os.makedirs(target, exist_ok=True)
    call("mount", kind, target, kind, flags, options)


def bind(source: Path, target: str, read_only: bool = True) -> None:
    if source.is_dir():
        os.makedirs(target, exist_ok=True)
    else:
        Path(target).touch()
    call("mount", source, target, None, BIND, None)
    if read_only:
        call("mount", None, target, None, BIND | REMOUNT | READ_ONLY | NO_SUID, None)


def v1_hierarchies() -> dict[str, str]:
    """This process's cgroup, by the hierarchy's controllers, such as 'cpu,cpuacct'."""
    rows = [line.split(":", 2) for line in Path("/proc/self/cgroup").read_text().splitlines()]
    return {names: path for _, names, path in rows if V1_CONTROLLERS & set(names.split(","))}


def cgroups_for(name: str) -> list[Path]:
    """In version 2, a cgroup with processes cannot share out controllers, so the node's lies at the top."""
    if UNIFIED:
        return [CGROUPS / name]
    return [CGROUPS / names / path.lstrip("/") / name for names, path in v1_hierarchies().items()]


def make_cgroup(outer: Path, user: int, memory: int) -> None:
    """The caps are on the outer cgroup. The node owns only the one within it."""
    for group in (outer, outer / "node"):
        if UNIFIED:
            (group.parent / "cgroup.subtree_control").write_text(V2_CONTROLLERS)
        group.mkdir()
        for file in ("cpuset.cpus", "cpuset.mems"):
            if not UNIFIED and (group / file).exists():
                (group / file).write_text((group.parent / file).read_text())
    # The weight is that of four busy threads, so that the node's many programs are not starved on a busy machine.
    caps = {"memory.max": memory, "memory.limit_in_bytes": memory, "pids.max": 2048, "cpu.weight": 400, "cpu.shares": 4096}
    for file, value in {**caps, "cpu.max": 200000, "cpu.cfs_quota_us": 200000}.items():
        try:
            if (outer / file).exists():
                (outer / file).write_text(str(value))
        except OSError as error:
            # Version 1 refuses a cap on processor time where a lower one already holds.
            if (file, error.errno) != ("cpu.cfs_quota_us", errno.EINVAL):
                raise
    for path in (outer / "node", *(outer / "node").iterdir()):
        os.chown(path, user, user)


def remove_cgroups(groups: list[Path]) -> None:
    """A cgroup can go only once the kernel has ended its processes, and a frozen one does not end."""
    deadline = time.monotonic() + 120
    while any(group.exists() for group in groups):
        for folder, _, files in (entry for group in groups for entry in os.walk(group, topdown=False)):
            try:
                if "freezer.state" in files:
                    Path(folder, "freezer.state").write_text("THAWED")
                os.rmdir(folder)
            except OSError as error:
                if error.errno not in (errno.EBUSY, errno.ENOENT) or time.monotonic() > deadline:
                    raise
        time.sleep(0.02)


def fork(work: Callable[[], object]) -> int:
    pid = os.fork()
    if pid == 0:
        try:
            work()
            os._exit(0)
        except BaseException as error:
            print(*traceback.format_exception_only(error), file=sys.stderr, flush=True)
            os._exit(1)
    return pid


def assemble_root(request: Any, user: int) -> None:
    """Makes the node's files in 'root' of the working folder, in memory and in a mount namespace of its own."""
    tools = Path(request["tools"])
    os.unshare(os.CLONE_NEWNS)
    call("mount", None, "/", None, RECURSIVE | PRIVATE, None)
    mount("tmpfs", str(tools / "node/run"), "mode=755")
    os.chdir(tools / "node/run")
    for folder in ("etc", "dev", "node", "opt", "run", "tmp", "var"):
        os.makedirs("root/" + folder)
    for path, text in request["files"].items():
        Path("root/node", path).write_text(text)
    for path in (Path("root"), *Path("root").rglob("*")):
        os.chown(path, user, user)
    for folder in ("bin", "sbin", "lib", "lib64", "usr"):
        if (tools / "node" / folder).exists():
            bind(tools / "node" / folder, "root/" + folder)
    bind(tools / "programs/bin", "root/opt/kubernetes")
    bind(tools / "images", "root/opt/images")
    for device in ("null", "zero", "full", "random", "urandom", "tty"):
        bind(Path("/dev", device), "root/dev/" + device, read_only=False)


def enter_namespaces(request: Any, user: int, groups: list[Path], parent: socket.socket) -> None:
    hierarchies = list(v1_hierarchies())
    for group in groups:
        (group / "node/cgroup.procs").write_text("0")
    assemble_root(request, user)
    # The user namespace belongs to the node's own user, so that the kernel's limits for each user count apart.
    call("prctl", SET_SECURE_BITS, KEEP_CAPABILITIES, 0, 0, 0)
    os.setgroups([])
    os.setresgid(user, user, user)
    os.setresuid(user, user, user)
    own = os.CLONE_NEWNS | os.CLONE_NEWNET | os.CLONE_NEWPID | os.CLONE_NEWIPC | os.CLONE_NEWUTS | NEW_CGROUPS
    os.unshare(os.CLONE_NEWUSER | own)
    call("prctl", SET_DEATH_SIGNAL, signal.SIGKILL, 0, 0, 0)
    parent.send(b".")
    if parent.recv(1):
        os.waitpid(fork(lambda: become_first_process(hierarchies)), 0)


def become_first_process(hierarchies: list[str]) -> None:
    call("prctl", SET_DEATH_SIGNAL, signal.SIGKILL, 0, 0, 0)
    call("mount", "root", "root", None, BIND | RECURSIVE, None)
    os.chdir("root")
    mount("proc", "proc", flags=NO_SUID | NO_DEVICES | NO_EXEC)
    mount("sysfs", "sys", flags=NO_SUID | NO_DEVICES | NO_EXEC)
    mount("cgroup2" if UNIFIED else "tmpfs", "sys/fs/cgroup")
    for names in [] if UNIFIED else hierarchies:
        mount("cgroup", "sys/fs/cgroup/" + names, names)
        for name in names.split(",") if "," in names else []:
            os.symlink(names, "sys/fs/cgroup/" + name)
    call("pivot_root", ".", ".")
    call("umount2", ".", DETACH)
    os.chdir("/")
    socket.sethostname("node1")
    os.dup2(os.open("/dev/null", os.O_RDONLY), 0)
    os.execve("/bin/bash", ["bash", "/node/node-start.sh"], {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin:/opt/kubernetes"})


def link_to_sandbox(request: Any, node: int) -> None:
    network = os.open(request["network"], os.O_RDONLY)
    if os.fstat(network).st_ino == os.stat("/proc/self/ns/net").st_ino:
        raise OSError("the sandbox has no network of its own")
    os.setns(network, os.CLONE_NEWNET)
    os.chroot(Path(request["tools"], "node"))
    commands = f"""link add cluster type veth peer name eth0 netns {node}
        address add 10.200.0.1/30 dev cluster
        link set cluster up
        route add 10.244.0.0/24 via 10.200.0.2
        route add 10.96.0.0/16 via 10.200.0.2"""
    subprocess.run(["/bin/ip", "-batch", "-"], input=commands + "\n", text=True, check=True, cwd="/")


def run(name: str) -> None:
    # Ctrl-C and a closed terminal are the engine's to act on. This process must stay to clear up.
    os.setsid()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    os.umask(0o022)
    request = json.loads(sys.stdin.readline())
    user = 1_800_000_000 + 65536 * secrets.randbelow(1500)
    groups = cgroups_for(name)
    child = None
    try:
        for group in groups:
            make_cgroup(group, user, request["memory"])
        ours, theirs = socket.socketpair()
        child = node = fork(lambda: enter_namespaces(request, user, groups, theirs))
        theirs.close()
        if ours.recv(1):
            for file in ("uid_map", "gid_map"):
                Path(f"/proc/{node}/{file}").write_text(f"0 {user} 65536")
            if UNIFIED:
                # A cgroup that shares out controllers holds no process itself.
                (groups[0] / "node/system").mkdir()
                (groups[0] / "node/system/cgroup.procs").write_text(str(node))
                (groups[0] / "node/cgroup.subtree_control").write_text(V2_CONTROLLERS)
            # A container without a link only tries the kernel, and ends by itself.
            linked = bool(request["network"])
            if not linked or os.waitpid(fork(lambda: link_to_sandbox(request, node)), 0)[1] == 0:
                ours.send(b".")
                select.select([ours.fileno(), *([0] if linked else [])], [], [])
    finally:
        if child:
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
        remove_cgroups(groups)


try:
    if sys.argv[1] == "run":
        run(sys.argv[2])
    else:
        remove_cgroups([Path(folder, sys.argv[2]) for folder, inner, _ in os.walk(CGROUPS) if sys.argv[2] in inner])
except OSError as failure:
    sys.exit(str(failure))
