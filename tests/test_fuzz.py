"""`make fuzz` is run by hand, so this keeps its targets in step with the code that they call."""

from inuit.base.refusal import Refusal
from tools.fuzz import targets


def test_each_fuzz_target_takes_its_own_seeds():
    refused = set()
    for name, (target, seeds) in targets().items():
        for seed in seeds:
            try:
                target(seed)
            except Refusal:
                refused.add(name)
    assert refused == {"forged"}
