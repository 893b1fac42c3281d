"""Many processes open the same new database at the same moment."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import pytest

from spielleiter.core.errors import Refused
from spielleiter.core.registry import load_game
from spielleiter.league.arena.store import open_arena
from spielleiter.league.tournament.store import TournamentPlan, open_tournament
from spielleiter.match.bots import find_bot
from spielleiter.table.model.store import open_store
from tests.league.support import series

PROCESSES, FOLDERS = 6, 10


def use_arena(folder):
    with open_arena(folder, create=True) as arena:
        return count_in(arena.database)


def use_tables(folder):
    with open_store(folder) as store:
        return count_in(store)


def use_tournament(folder):
    plan = TournamentPlan.of(series(), [find_bot(load_game("lumen"), name) for name in ("idle", "miner")], games=2)
    try:
        with open_tournament(folder, plan) as tournament:
            return tournament.scheduled
    except Refused as error:
        if "another process is already playing" not in str(error):
            raise


def count_in(database):
    with database.transaction():
        database.execute("CREATE TABLE IF NOT EXISTS visits (one)")
        database.execute("INSERT INTO visits VALUES (1)")
        return database.value("SELECT count(*) FROM visits")


def keep(barrier):
    global together
    together = barrier


def at_once(use, folder):
    together.wait()
    return use(folder)


@pytest.fixture(scope="module")
def rush():
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(PROCESSES, context, keep, [context.Barrier(PROCESSES, timeout=120)]) as pool:
        yield lambda use, folder: list(pool.map(at_once, [use] * PROCESSES, [folder] * PROCESSES))


@pytest.mark.parametrize("use", [use_arena, use_tables])
def test_each_gets_its_turn_to_write(rush, tmp_path, use):
    for number in range(FOLDERS):
        assert sorted(rush(use, tmp_path / str(number))) == list(range(1, PROCESSES + 1))


def test_each_gets_the_tournament_or_is_told_that_another_has_it(rush, tmp_path):
    for number in range(FOLDERS):
        assert set(rush(use_tournament, tmp_path / str(number))) - {None} == {2}
