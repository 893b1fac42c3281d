import numpy as np
import pytest

from spielleiter.core.errors import BadSetting, Refused
from spielleiter.lumen.learning import PLANES, SHIP_NUMBERS, SHIP_PLANES, LumenEnv, observe_ships


def played(size, rounds=60):
    env = LumenEnv(size=size, players=4, profile="classic", ship_cost=10, relay_cost=300)
    observation, _ = env.reset(seed=size)
    env.action_space.seed(0)
    for number in range(rounds):
        action = env.action_space.sample(observation["action_mask"])
        action[action == 5] = 3
        if number == rounds // 2:
            action[:-1] = 5
        observation, *_ = env.step(action)
    return observation


@pytest.mark.parametrize(("size", "radius"), [(16, 7), (24, 1), (40, 4)])
def test_each_row_is_what_the_manual_says(size, radius):
    observation = played(size)
    plane = dict(zip(PLANES, observation["planes"] / 255, strict=True))
    windows, masks, places = observe_ships(observation, radius)
    assert len(places) == plane["own_ships"].sum() + 1 > 2 and plane["own_ports"].sum() > 1
    for window, mask, place in zip(windows, masks, places, strict=True):
        is_yard = place == size * size
        y, x = divmod(plane["own_yard"].argmax() if is_yard else place, size)

        def square(name, right, down, half, x=x, y=y):
            return np.roll(plane[name], (half - y - down, half - x - right), (0, 1))[: 2 * half + 1, : 2 * half + 1]

        cut = np.ravel([square(name, 0, 0, radius) for name in SHIP_PLANES])
        assert window[: len(cut)] == pytest.approx(cut)
        number = dict(zip(SHIP_NUMBERS, window[len(cut) :], strict=True))
        assert (number["is_ship"], number["is_yard"]) == (not is_yard, is_yard)
        assert number["cargo"] == pytest.approx(plane["own_cargo"][y, x] * (not is_yard))
        assert number["inspired"] == plane["inspired"][y, x] * (not is_yard)
        gaps = np.abs(np.argwhere(plane["own_ports"]) - (y, x))
        assert 16 * number["port_distance"] == np.minimum(gaps, size - gaps).sum(axis=1).min()
        assert abs(number["port_x"]) + abs(number["port_y"]) == number["port_distance"]
        assert plane["own_ports"][int(y + 16 * number["port_y"]) % size, int(x + 16 * number["port_x"]) % size]
        far = size // 8 + 1
        for name, step in {"north": (0, -far), "south": (0, far), "east": (far, 0), "west": (-far, 0)}.items():
            assert number[f"lumen_{name}"] == pytest.approx(square("lumen", *step, size // 8).mean())
        assert list(window[-6:]) == list(observation["numbers"])
        assert list(mask) == list(np.append(observation["action_mask"], [0] * 4)[6 * place : 6 * place + 6])


def test_what_is_no_single_observation_is_refused():
    observation = played(16, 1)
    with pytest.raises(Refused, match="one learner's observation"):
        observe_ships({name: array[None] for name, array in observation.items()})
    with pytest.raises(Refused, match="no own yard"):
        observe_ships({name: 0 * array for name, array in observation.items()})
    with pytest.raises(BadSetting, match="radius must be a whole number from 1 to 7"):
        observe_ships(observation, 8)
