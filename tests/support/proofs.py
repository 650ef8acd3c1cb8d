"""A client's side of RFC 9162's proofs, which walks up where the service splits downward."""

import hashlib


def is_included(leaf, index, size, path, root):
    return index < size and _walk(index, size - 1, leaf, path)[1] == root


def is_consistent(old_size, old_root, size, root, path):
    if old_size == size:
        return not path and old_root == root
    if not path:
        return False
    seed, *rest = [old_root, *path] if old_size.bit_count() == 1 else path
    place, last = old_size - 1, size - 1
    while place % 2:
        place, last = place // 2, last // 2
    return _walk(place, last, seed, rest) == (old_root, root)


def _walk(place, last, seed, path):
    old = new = seed
    for sibling in path:
        if last == 0:
            return None, None
        if place % 2 or place == last:
            old, new = _node(sibling, old), _node(sibling, new)
            while place and not place % 2:
                place, last = place // 2, last // 2
        else:
            new = _node(new, sibling)
        place, last = place // 2, last // 2
    return (old, new) if last == 0 else (None, None)


def _node(left, right):
    return hashlib.sha256(b"\1" + left + right).digest()
