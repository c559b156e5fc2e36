"""Fits the evaluator from a seed, measures its error, and writes its data file."""

import re
import sys

from tests.stories import ROOT
from tools.evaluator.errors import own_errors
from tools.evaluator.fitting import BOXES, fit, generate

if __name__ == "__main__":
    seed = int(sys.argv[1])
    examples = generate(seed, BOXES)
    print(f"{len(examples.box):,} positions from {BOXES:,} rulesets", flush=True)
    weights = fit(examples, seed)
    weights = weights.model_copy(update={"errors": own_errors(weights)})
    print(f"Errors: {weights.errors}")
    text = weights.model_dump_json(indent=1)
    in_rows = re.sub(r"\[[^]]*]", lambda it: "".join(it[0].split()), text)
    (ROOT / "inuit/analysis/evaluator/weights.json").write_text(f"{in_rows}\n", encoding="utf-8")
