"""Average linkage over the pairs that are known. SciPy's needs every pair."""

import numpy as np

from humanpar.protocol.likelihood import Floats
from humanpar.schemas.comparisons import Join


def average_linkage(consistency: Floats) -> list[Join]:
    """Most alike first. NaN marks an unknown pair, and branches with no known pair stay apart."""
    size = len(consistency)
    pairs = (~np.isnan(consistency)).astype(float)
    np.fill_diagonal(pairs, 0)
    totals = np.nan_to_num(consistency)
    means = _means(totals, pairs)
    nodes = list(range(size))
    joins: list[Join] = []
    for node in range(size, 2 * size - 1):
        kept, gone = divmod(int(means.argmax()), size)
        if not pairs[kept, gone]:
            break
        joins.append(Join(left=nodes[kept], right=nodes[gone], consistency=means[kept, gone]))
        nodes[kept] = node
        for table in (totals, pairs):
            table[kept] += table[gone]
            table[:, kept] = table[kept]
            table[gone] = table[:, gone] = table[kept, kept] = 0
        means[kept] = means[:, kept] = _means(totals[kept], pairs[kept])
        means[gone] = means[:, gone] = -np.inf
    return joins


def _means(totals: Floats, pairs: Floats) -> Floats:
    means: Floats = np.divide(totals, pairs, out=np.full_like(totals, -np.inf), where=pairs > 0)
    return means
