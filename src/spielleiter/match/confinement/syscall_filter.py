"""A seccomp filter that keeps a confined process on its core and in its process group, where one signal pauses it."""

import errno
import platform
import signal
import struct
from functools import cache

from spielleiter.match.sources import messages
from spielleiter.match.sources.errors import MachineFault

# For each kind of processor: its number in seccomp, and its column in the tables below.
_MACHINES = {"x86_64": (0xC000003E, 0), "aarch64": (0xC00000B7, 1), "riscv64": (0xC00000F3, 1)}
# These report success and do nothing, because ordinary programs give up if they fail.
_WITHOUT_EFFECT = {"sched_setaffinity": (203, 122), "setsid": (112, 157), "setpgid": (109, 154)}
# A timer can send SIGCONT, and io_uring has threads that may run on any core.
_ABSENT = {"timer_create": (222, 107), "io_uring_setup": (425, 425)}
# These may send any signal but SIGCONT. The last number is the argument that holds it.
_SENDING = {
    "kill": (62, 129, 1),
    "tkill": (200, 130, 1),
    "tgkill": (234, 131, 2),
    "rt_sigqueueinfo": (129, 138, 1),
    "rt_tgsigqueueinfo": (297, 240, 2),
    "pidfd_send_signal": (424, 424, 1),
}
# Classic BPF, and the offsets in `struct seccomp_data`.
_LOAD, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x15, 0x35, 0x06
_CALL, _ARCHITECTURE, _ARGUMENTS = 0, 4, 16
_ALLOW, _ERRNO, _X32_CALLS = 0x7FFF_0000, 0x0005_0000, 0x4000_0000


@cache
def syscall_filter() -> bytes:
    """The program for bubblewrap's `--seccomp`."""
    if platform.machine() not in _MACHINES:
        cause = f"it needs one of the processors {', '.join(_MACHINES)}, not {platform.machine()}"
        raise MachineFault.of(messages.SANDBOX_BROKEN, cause=cause)
    architecture, column = _MACHINES[platform.machine()]
    absent, done, allow = (_step(_RETURN, verdict) for verdict in (_ERRNO | errno.ENOSYS, _ERRNO, _ALLOW))
    # The calls of 32-bit programs have other numbers.
    steps = [_step(_LOAD, _ARCHITECTURE), _step(_IF_EQUAL, architecture, skip_if=1), absent]
    steps += [_step(_LOAD, _CALL), _step(_IF_AT_LEAST, _X32_CALLS, skip_unless=1), absent]
    for calls, verdict in ((_WITHOUT_EFFECT, done), (_ABSENT, absent)):
        for numbers in calls.values():
            steps += [_step(_IF_EQUAL, numbers[column], skip_unless=1), verdict]
    for row in _SENDING.values():
        steps += [_step(_IF_EQUAL, row[column], skip_unless=4), _step(_LOAD, _ARGUMENTS + 8 * row[2])]
        steps += [_step(_IF_EQUAL, signal.SIGCONT, skip_unless=1), done, allow]
    return b"".join([*steps, allow])


def _step(operation: int, value: int, skip_if: int = 0, skip_unless: int = 0) -> bytes:
    return struct.pack("=HBBI", operation, skip_if, skip_unless, value)
