"""Whether EWT's predicates happened, by Universal Decompositional Semantics (White et al. 2020)."""

import gzip
import json
import zipfile
from collections.abc import Mapping
from pathlib import Path

# The statuses that a predicate may have, by its sentence's id in the treebank and its token there.
Factuality = Mapping[tuple[str, int], tuple[str, ...]]

CLEAR = 0.7  # scores run from about -1.2 to 1.2; nearer to 0, the annotators were unsure


def read_factuality(folder: Path) -> Factuality:
    """The clear cases. The corpus does not tell apart the ways of not having happened."""
    ids = json.loads(gzip.decompress((folder / "ud_ids.json.gz").read_bytes()))
    sentences = json.loads(zipfile.Path(folder / "factuality.zip", "factuality.json").read_bytes())
    statuses = {}
    for sentence, predicates in sentences["data"].items():
        for key, scores in predicates.items():
            value = scores["factuality"]["factual"]["value"]
            if abs(value) >= CLEAR:
                place = ids[sentence]["sentence_id"], int(key.rpartition("-")[2]) - 1
                statuses[place] = ("stated",) if value > 0 else ("negated", "uncertain", "planned")
    return statuses
