"""A Square-1 as it stands on the table, and brute force on it.

The product reads each layer from its own face. Here both are read from above, in sectors of 30
degrees clockwise from the back of the cut, so a mistake of handedness cannot be shared.
"""

from functools import cache
from itertools import combinations, product

from solvers.puzzles.square1.layers import LAYERS

TOP = ("UBR", "UBR", "UR", "URF", "URF", "UF", "UFL", "UFL", "UL", "ULB", "ULB", "UB")
BOTTOM = ("DRB", "DRB", "DR", "DFR", "DFR", "DF", "DLF", "DLF", "DL", "DBL", "DBL", "DB")
HOME = (TOP, BOTTOM, False)
_ORDER = list(dict.fromkeys(TOP + BOTTOM))
_DEAD_ENDS = set()


def turn(state, up, down):
    top, bottom, flipped = state
    up, down = -up % 12, down % 12
    return top[up:] + top[:up], bottom[down:] + bottom[:down], flipped


def _is_free(layer):
    return layer[-1] != layer[0] and layer[5] != layer[6]


def can_slice(state):
    return _is_free(state[0]) and _is_free(state[1])


def flip(state):
    assert can_slice(state)
    top, bottom, flipped = state
    return bottom[5::-1] + top[6:], top[5::-1] + bottom[6:], not flipped


def play(state, moves):
    for move in moves[:-1]:
        state = flip(turn(state, *move))
    return turn(state, *moves[-1])


def on_table(position):
    """One of the product's positions."""
    return position.top, tuple(position.bottom[5 - n] for n in range(12)), position.flipped


def _pieces(layer):
    return [piece for n, piece in enumerate(layer) if piece != layer[n - 1]]


@cache
def _name(layer):
    kinds = "".join("ec"[len(piece) - 2] for piece in _pieces(layer))
    (name,) = (n for n, its in LAYERS.items() if len(its) == len(kinds) and kinds in its + its)
    return name


def shape(state):
    return _name(state[0]), _name(state[1][::-1])


def is_even(state):
    """For a state in cube shape. It makes no difference from which corner a square is read."""
    order = []
    for layer in state[:2]:
        pieces = _pieces(layer)
        order += pieces if len(pieces[0]) == 3 else pieces[1:] + pieces[:1]
    return not _sign(order)


def _sign(pieces):
    return sum(a > b for a, b in combinations(map(_ORDER.index, pieces), 2)) % 2


def steps(state):
    """Every move that ends in a slice, and the state after it."""
    ups, downs = ([n for n in range(-5, 7) if _is_free(turn(state, n, n)[side])] for side in (0, 1))
    return [(move, flip(turn(state, *move))) for move in product(ups, downs)]


@cache
def graph():
    """Each shape that can be reached, and its neighbours."""
    found, queue = {shape(HOME): set()}, [HOME]
    for state in queue:
        for _, after in steps(state):
            found[shape(state)].add(shape(after))
            if shape(after) not in found:
                found[shape(after)] = set()
                queue.append(after)
    return found


@cache
def depths(goal=("square", "square")):
    found, depth = {}, 0
    level = {goal, goal[::-1]} & graph().keys()
    while level:
        found |= dict.fromkeys(level, depth)
        level, depth = {n for pair in level for n in graph()[pair]} - found.keys(), depth + 1
    return found


def answer_sets(start, goal):
    """What reachability.lp must show, sorted."""
    depth = depths(tuple(goal))
    if start is None and depth:
        cubes = [f'cube("{a}","{b}",{n})' for (a, b), n in depth.items() if a <= b]
        return [sorted(cubes + [f'layer("{a}")' for a in {a for a, _ in graph()}])]
    paths = [[start]] if start in depth else []
    for left in reversed(range(depth.get(start, 0))):
        paths = [[*path, n] for path in paths for n in graph()[path[-1]] if depth[n] == left]
    return sorted(sorted(f'at({n},"{a}","{b}")' for n, (a, b) in enumerate(p)) for p in paths)


def ways_to_cube(state, slices, even):
    """Every list of so many moves with a slice after each, the lesser of (a,b) and (a+6,b+6)."""
    if depths()[shape(state)] > slices:
        return []
    if not slices:
        return [[]] if not even or is_even(state) else []
    # Which piece is which matters only through the sign, so one dead end stands for many.
    kind = (*map(len, state[0] + state[1]), _sign(_pieces(state[0]) + _pieces(state[1])))
    if can_slice(state) and (kind, slices, even) in _DEAD_ENDS:
        return []
    ways = [
        [(a, b), *rest]
        for (a, b), after in steps(state)
        if (abs(a) + abs(b), a <= 0) <= (6, False)
        for rest in ways_to_cube(after, slices - 1, even)
    ]
    if not ways and can_slice(state):
        _DEAD_ENDS.add((kind, slices, even))
    return ways
