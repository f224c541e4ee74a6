"""Making a server's own data folder refuse writes: truly where the machine allows, or else by a stand-in."""

import os
import resource
import shutil
import subprocess
from contextlib import contextmanager, suppress

TMPFS_BYTES = 32 * 2**20


def _succeeds(*command):
    if os.geteuid() != 0 or not shutil.which(command[0]):
        return False
    return subprocess.run(command, capture_output=True).returncode == 0


@contextmanager
def small_disk(folder):
    """Gives whether a tmpfs could be mounted there."""
    is_mounted = _succeeds("mount", "-t", "tmpfs", "-o", f"size={TMPFS_BYTES}", "tmpfs", folder)
    try:
        yield is_mounted
    finally:
        if is_mounted:
            subprocess.run(["umount", folder], check=True)


@contextmanager
def filled(server):
    ballast = server.data / "ballast"
    with ballast.open("wb", buffering=0) as file, suppress(OSError):
        for _ in range(TMPFS_BYTES // 4096):
            file.write(bytes(4096))
    try:
        yield
    finally:
        ballast.unlink()


def can_be_immutable(folder):
    """Some file systems take the flag, and still let a file that is already open be written."""
    probe = folder / "probe"
    with probe.open("wb", buffering=0) as file:
        if not _succeeds("chattr", "+i", probe):
            return False
        try:
            file.write(b"x")
        except PermissionError:
            return True
        finally:
            subprocess.run(["chattr", "-i", probe], check=True)
    return False


@contextmanager
def immutable(server):
    # Not the -shm file: it is mapped, and any process that writes to a mapped immutable file gets SIGBUS.
    paths = [server.data, server.data / "turnwright.db", server.data / "turnwright.db-wal"]
    try:
        subprocess.run(["chattr", "+i", *paths], check=True)
        yield
    finally:
        subprocess.run(["chattr", "-i", *paths], check=True)


@contextmanager
def size_limited(server):
    """No write to a file succeeds."""
    pid = server.process.pid
    before = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, before)
