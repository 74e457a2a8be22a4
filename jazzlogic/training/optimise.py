"""Penalised maximum likelihood, for every log-linear model here."""

from collections.abc import Callable

import numpy as np
from scipy.optimize import minimize
from threadpoolctl import threadpool_limits

from jazzlogic.models.surface import Floats, Ints


def breadth(songs: Ints) -> Floats:
    """How far to let a feature's weight move, by the number of songs that show it.

    Songs repeat themselves, so a feature that one song shows many times is still one opinion.
    """
    return songs / (songs + 20.0)


def fit(
    loss: Callable[[Floats], tuple[float, Floats]], size: int, penalty: float, steps: int
) -> Floats:
    """The weights that minimise a loss, given with its gradient, plus an L2 penalty."""

    def penalised(weights: Floats) -> tuple[float, Floats]:
        value, gradient = loss(weights)
        return value + penalty * float(weights @ weights) / 2, gradient + penalty * weights

    options = {"maxiter": steps, "maxcor": 6}
    # The matrices are small, and threads would make the sums depend on the machine.
    with threadpool_limits(1):
        result = minimize(penalised, np.zeros(size), jac=True, method="L-BFGS-B", options=options)
    return np.asarray(result.x)
