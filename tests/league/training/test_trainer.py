import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spielleiter.core.errors import Refused
from spielleiter.league.comparison import compare
from spielleiter.league.execution.runner import InProcessRunner
from spielleiter.league.training.checkpoint import checkpoint_path, load_checkpoint
from spielleiter.league.training.plan import TrainingOptions
from spielleiter.league.training.trainer import Training, checkpoint_to_resume
from spielleiter.match.bots import find_bot, with_parameters
from tests.league.training.support import LUMEN, MINER, RANDOM, RecordingRunner, series

SMALL = TrainingOptions(games=150)


def completed(training, runner=None):
    runner = runner or InProcessRunner()
    while not training.is_complete:
        training.advance(runner)
    return training.finish(runner)


@pytest.fixture(scope="module")
def two_generations(tmp_path_factory):
    out = tmp_path_factory.mktemp("training") / "bot.json"
    training = Training(series(), MINER, SMALL, out)
    for _ in range(2):
        training.advance(InProcessRunner())
    return checkpoint_path(out).read_bytes()


@pytest.fixture
def interrupted(tmp_path, two_generations):
    checkpoint_path(tmp_path / "bot.json").write_bytes(two_generations)
    return tmp_path / "bot.json"


def test_training_the_miner_gives_a_bot_that_compare_calls_better_on_other_seeds(tmp_path):
    report = completed(Training(series(turns=150), MINER, TrainingOptions(games=2500), tmp_path / "bot.json"))
    assert report.better and report.games <= 2500
    trained = find_bot(LUMEN, report.out)
    assert trained.choice.parameters == report.parameters
    assert compare(InProcessRunner(), series(seed=2, turns=150), trained, MINER).verdict == "first"


def test_the_check_plays_maps_that_the_search_never_saw_and_every_game_is_counted(tmp_path):
    training, runner = Training(series(), MINER, SMALL, tmp_path / "bot.json"), RecordingRunner()
    report = completed(training, runner)
    seeds = [job.setup.seed for job in runner.jobs]
    assert not set(seeds[: training.games]) & set(seeds[training.games :])
    assert report.games == training.games + report.check.games <= len(seeds) <= 150


def test_a_parameter_that_changes_nothing_is_not_called_an_improvement(tmp_path):
    report = completed(
        Training(series(turns=1), MINER, TrainingOptions(games=400, only=["full"]), tmp_path / "bot.json")
    )
    assert not report.better and report.check.score == 0.5
    assert report.check.verdict in ("equal", "open")


def test_a_resumed_training_ends_exactly_like_an_unbroken_one(interrupted, tmp_path):
    runner = RecordingRunner()
    resumed = completed(
        Training(series(), MINER, TrainingOptions(), interrupted, checkpoint_to_resume(interrupted, None)), runner
    )
    unbroken = completed(Training(series(), MINER, SMALL, tmp_path / "other/bot.json"))
    assert interrupted.read_bytes() == (tmp_path / "other/bot.json").read_bytes()
    assert len(runner.jobs) < resumed.games == unbroken.games


def test_a_finished_training_goes_on_only_when_asked_and_with_more_games(interrupted):
    first = completed(Training(series(), MINER, SMALL, interrupted))
    assert checkpoint_to_resume(interrupted, None) is None
    longer = Training(series(), MINER, TrainingOptions(games=300), interrupted, checkpoint_to_resume(interrupted, True))
    assert len(longer.generations) == first.generations < completed(longer).generations


def test_a_checkpoint_is_a_bot(interrupted):
    training = Training(series(), MINER, SMALL, interrupted, checkpoint_to_resume(interrupted, None))
    assert find_bot(LUMEN, str(checkpoint_path(interrupted))).choice == training.result().choice


@pytest.mark.parametrize(
    ("on", "bot", "options", "cause"),
    [
        (series(seed=2), MINER, SMALL, "--seed"),
        (series(turns=61), MINER, SMALL, "the rules"),
        (series(sizes=[24]), MINER, SMALL, "--size or --players"),
        (series(), with_parameters(MINER, {"full": 0.5}), SMALL, "the bot"),
        (series(), MINER, TrainingOptions(only=["full"]), "the parameters"),
        (series(), MINER, TrainingOptions(opponents=[RANDOM]), "the opponents"),
        (series(), MINER, TrainingOptions(maps=5), "--maps"),
        (series(), MINER, TrainingOptions(step=0.3), "--step"),
    ],
)
def test_another_training_does_not_overwrite_an_interrupted_one(interrupted, on, bot, options, cause):
    with pytest.raises(Refused, match=f"differs in {cause}.*--fresh"):
        Training(on, bot, options, interrupted, checkpoint_to_resume(interrupted, None))


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: b"\x80\x04" + bytes(range(256)),
        lambda data: b"[]",
        lambda data: data.replace(b'"merits":[', b'"merits":[1,', 1),
        lambda data: data.replace(b'"version":1}', b'"version":9}'),
        lambda data: json.dumps(json.loads(data) | {"training": None}).encode(),
    ],
)
def test_a_damaged_checkpoint_is_refused_and_left_alone(interrupted, two_generations, damage):
    checkpoint_path(interrupted).write_bytes(damage(two_generations))
    with pytest.raises(Refused, match=r"damaged checkpoint: .*bot\.json\.checkpoint.*--fresh"):
        checkpoint_to_resume(interrupted, None)
    assert checkpoint_path(interrupted).read_bytes() == damage(two_generations)
    assert checkpoint_to_resume(interrupted, False) is None


def test_no_changed_byte_changes_a_training_unnoticed(interrupted, two_generations):
    path = checkpoint_path(interrupted)
    sound = load_checkpoint(path)

    @given(st.integers(0, len(two_generations) - 1), st.sampled_from(b'0189-e.,"]} \xff'))
    def check(place, byte):
        path.write_bytes(two_generations[:place] + bytes([byte]) + two_generations[place + 1 :])
        try:
            assert load_checkpoint(path) == sound
        except Refused as error:
            assert "damaged checkpoint" in str(error)

    check()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_checkpoint_survives_an_editor(interrupted, two_generations, encoding):
    sound = load_checkpoint(checkpoint_path(interrupted))
    text = json.dumps(json.loads(two_generations), indent="\t", sort_keys=True).replace("\n", "\r\n")
    checkpoint_path(interrupted).write_bytes(text.encode(encoding))
    assert load_checkpoint(checkpoint_path(interrupted)) == sound
