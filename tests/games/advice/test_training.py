import numpy as np
import pytest

from games.advice.network.deals import new_deals
from games.advice.network.features import features
from games.advice.network.model import POINTS, Network
from training import learning
from training.__main__ import train
from training.self_play import play

pytestmark = pytest.mark.any_database


def test_a_seed_gives_the_same_weights_and_they_have_learnt_something():
    first, again = (train(1024, [16], seed=3, rate=0.02) for _ in range(2))
    assert all((again.arrays()[name] == array).all() for name, array in first.arrays().items())
    lesson = play(first, 200, np.random.default_rng(0))
    assert lesson.targets.sum(axis=1) == pytest.approx(1, abs=1e-4)
    stored = Network.from_arrays(first.arrays())
    forecast, target = stored.forecast(lesson.positions) @ POINTS, lesson.targets @ POINTS
    assert np.corrcoef(forecast, target)[0, 1] > 0.4


def test_the_gradients_are_those_of_the_loss():
    random = np.random.default_rng(0)
    network, deals = learning.untrained([8, 6], random), new_deals(5, random)
    network.layers = [tuple(array.astype(float) for array in layer) for layer in network.layers]
    positions = features(deals, deals.plays())
    targets = random.dirichlet(np.ones(len(POINTS)), len(positions))

    def loss():
        forecast = network.forecast(positions)
        miss = (forecast - targets) @ np.tanh(POINTS / 80)
        entropy = -(targets * np.log(forecast)).sum(axis=1)
        return (entropy + learning.WEIGHT_OF_MEAN / 2 * miss**2).mean()

    arrays = [array for layer in network.layers for array in layer]
    for array, slope in zip(arrays, learning.gradients(network, positions, targets), strict=True):
        nudge, before = random.normal(0, 1e-7, array.shape), loss()
        array += nudge
        assert loss() - before == pytest.approx((slope * nudge).sum(), rel=1e-2)
