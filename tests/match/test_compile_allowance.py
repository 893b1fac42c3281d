import contextlib
import sys
import textwrap

import pytest

from spielleiter.match.bots import Launch
from spielleiter.match.channel import Channel
from spielleiter.match.time_limits import collect_replies

START = """
import time
from spielleiter.core.support.bot_clock import clock_stopped
print(flush=True)
while True:
    input()
"""


@contextlib.contextmanager
def started(each_round, allowance=60):
    source = START + textwrap.indent(f"{each_round}\nprint(flush=True)", "    ")
    with contextlib.closing(Channel(Launch([sys.executable, "-c", source]), allowance)) as channel:
        collect_replies({channel: b""}, None)
        yield channel


def test_the_clock_stands_only_for_the_bot_that_compiles():
    nested = "with clock_stopped():\n    with clock_stopped(): pass\n    time.sleep(1.5)"
    with started(nested) as compiling, started("time.sleep(1.2)") as slow:
        collect_replies({compiling: b"\n", slow: b"\n"}, 0.7)
        assert (compiling.failure, compiling.seconds < 0.7, slow.failure.cause) == (None, True, "timeout")


@pytest.mark.parametrize(
    "each_round",
    [
        "with clock_stopped(): time.sleep(600)",
        "while True:\n    with clock_stopped(): pass",
        "with clock_stopped(): pass\ntime.sleep(600)",
    ],
)
def test_a_bot_cannot_stop_its_clock_for_ever(each_round):
    with started(each_round, allowance=0.3) as channel:
        collect_replies({channel: b"\n"}, 0.2)
        assert channel.failure.cause == "timeout"


def test_the_allowance_is_for_the_whole_game():
    with started("with clock_stopped(): time.sleep(0.6)", allowance=1) as channel:
        for _ in range(3):
            collect_replies({channel: b"\n"}, 0.4)
        assert channel.failure.cause == "timeout"
