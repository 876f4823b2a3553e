"""Runs `greybox` under caps on memory and time, and says what it took."""
import os
import resource
import subprocess
import tempfile
from dataclasses import dataclass

from support.harness import BUILD


@dataclass
class Usage:
    status: int
    said: str
    seconds: float  # of CPU time, with its children's
    mib: float


def capped(*arguments, mib=2048, seconds=20, largest_file=resource.RLIM_INFINITY):
    """A write past `largest_file` fails as on a full disk."""
    def limit():
        for kind, most in ((resource.RLIMIT_AS, mib << 20), (resource.RLIMIT_CPU, seconds),
                           (resource.RLIMIT_FSIZE, largest_file)):
            resource.setrlimit(kind, (most, most))

    with tempfile.TemporaryFile() as said:
        process = subprocess.Popen([BUILD / "greybox", *map(str, arguments)], stdout=said,
                                   stderr=said, preexec_fn=limit, restore_signals=False)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        said.seek(0)
        return Usage(process.returncode, said.read().decode(errors="replace"),
                     usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
