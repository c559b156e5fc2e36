"""Numbers that come from samples, with their error."""

import math
from collections.abc import Sequence
from typing import NamedTuple

_Z = 1.96


class Estimate(NamedTuple):
    """A value, and half the width of its 95% confidence interval."""

    value: float
    error: float

    @classmethod
    def mean_of(cls, samples: Sequence[float]) -> "Estimate":
        """The mean of some samples."""
        count, mean = len(samples), math.fsum(samples) / len(samples)
        variance = math.fsum((sample - mean) ** 2 for sample in samples) / max(1, count - 1)
        return cls(mean, _Z * math.sqrt(variance / count))

    @classmethod
    def share_of(cls, samples: Sequence[float]) -> "Estimate":
        """The mean of shares between 0 and 1. If all agree, a rare case may have been missed."""
        mean = cls.mean_of(samples)
        return cls(mean.value, max(mean.error, min(1.0, 3 / len(samples))))

    def widened(self, standard_error: float) -> "Estimate":
        """The same value, with a further error that has nothing to do with its samples."""
        return Estimate(self.value, math.hypot(self.error, _Z * standard_error))
