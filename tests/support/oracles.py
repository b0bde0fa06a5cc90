"""Every solution of a small board, by plain search. Nothing here uses the project's own rules."""

from itertools import combinations, product

AROUND = ((0, 1), (1, 0), (0, -1), (-1, 0))


def _cells(grid):
    return {(r, c): mark for r, row in enumerate(grid, 1) for c, mark in enumerate(row, 1)}


def light(board):
    """Pick a dark cell, and try each way to light it."""
    cells = _cells(board.grid)
    sees = {cell: {cell} for cell in cells if cells[cell] == "."}
    for (r, c), (dr, dc) in product(list(sees), AROUND):
        distance = 1
        while (other := (r + distance * dr, c + distance * dc)) in sees:
            sees[r, c].add(other)
            distance += 1
    clues = [
        ({(r + dr, c + dc) for dr, dc in AROUND}, int(mark))
        for (r, c), mark in cells.items()
        if mark.isdigit()
    ]

    def search(lights, open_cells, dark):
        choices = []
        for beside, clue in clues:
            needed = clue - len(beside & lights)
            open_cells = open_cells - beside if needed == 0 else open_cells
            if not 0 <= needed <= len(beside & open_cells):
                return
            if needed:
                choices.append((beside, needed - 1))
        if not dark:
            yield [f"light({r},{c})" for r, c in lights]
            return
        choices += [(sees[cell], 0) for cell in dark]
        fewest, _ = min(choices, key=lambda choice: len(choice[0] & open_cells) - choice[1])
        for cell in sorted(fewest & open_cells):
            yield from search(lights | {cell}, open_cells - sees[cell], dark - sees[cell])
            open_cells = open_cells - {cell}

    return sorted(map(sorted, search(set(), set(sees), set(sees))))


def bridges(board):
    """Try every count on every pair of islands that see each other."""
    clues = dict(board.islands)
    pairs = [
        (a, b)
        for a, b in combinations(sorted(clues), 2)
        if (a[0] == b[0] or a[1] == b[1]) and not any(_between(a, x, b) for x in clues)
    ]

    def search(index, built):
        for island in pairs[index - 1] if index else clues:
            has = sum(count for pair, count in built.items() if island in pair)
            room = board.max_bridges * sum(island in pair for pair in pairs[index:])
            if clues[island] is not None and not has <= clues[island] <= has + room:
                return
        if index == len(pairs):
            if _one_network(clues, built, board.no_cycles):
                yield [f"bridge({a[0]},{a[1]},{b[0]},{b[1]},{n})" for (a, b), n in built.items()]
            return
        yield from search(index + 1, built)
        if not any(_cross(pairs[index], other) for other in built):
            for count in range(1, board.max_bridges + 1):
                yield from search(index + 1, {**built, pairs[index]: count})

    return sorted(map(sorted, search(0, {})))


def _between(a, x, b):
    return x not in (a, b) and a[0] <= x[0] <= b[0] and a[1] <= x[1] <= b[1]


def _cross(one, other):
    points = (one[0][0], other[0][1]), (other[0][0], one[0][1])
    return any(_between(one[0], p, one[1]) and _between(other[0], p, other[1]) for p in points)


def _one_network(islands, built, no_cycles):
    label = {island: island for island in islands}
    for a, b in built:
        if label[a] == label[b] and no_cycles:
            return False
        label = {island: label[a] if its == label[b] else its for island, its in label.items()}
    return len(set(label.values())) <= 1


_N, _S, _E, _W = (-1, 0), (1, 0), (0, 1), (0, -1)
_ARMS = {"|": (_N, _S), "-": (_E, _W), "L": (_N, _E), "J": (_N, _W), "F": (_S, _E), "7": (_S, _W)}
_NAMES = {"|": "ns", "-": "ew", "L": "ne", "J": "nw", "F": "se", "7": "sw"}


def pipes(maze, tiles=False):
    """Put each pipe under S, draw the maze at twice the size, and flood it from outside."""
    cells = _cells(maze.grid)
    start = next(cell for cell in cells if cells[cell] == "S")
    answers = []
    for symbol in _ARMS:
        loop = _closed_loop({**cells, start: symbol}, start)
        if not loop:
            continue
        pipe = {(2 * r + dr, 2 * c + dc) for (r, c), arms in loop.items() for dr, dc in arms}
        pipe |= {(2 * r, 2 * c) for r, c in loop}
        dry = set(product(range(2 * maze.rows + 2), range(2 * maze.cols + 2))) - pipe - {(0, 0)}
        front = [(0, 0)]
        for r, c in front:
            wet = {(r + dr, c + dc) for dr, dc in AROUND} & dry
            dry -= wet
            front += wet
        inside = [(r, c) for r, c in cells if (2 * r, 2 * c) in dry]
        atoms = [f"start_tile({_NAMES[symbol]})", f"farthest({len(loop) // 2})"]
        atoms += [f"enclosed({len(inside)})"]
        if tiles:
            atoms += [f"loop({r},{c})" for r, c in loop] + [f"inside({r},{c})" for r, c in inside]
        answers.append(sorted(atoms))
    return sorted(answers)


def _closed_loop(cells, start):
    loop, front = {}, [start]
    for r, c in front:
        loop[r, c] = _ARMS[cells[r, c]]
        for dr, dc in loop[r, c]:
            other = r + dr, c + dc
            if (-dr, -dc) not in _ARMS.get(cells.get(other), ()):
                return None
            if other not in loop:
                front.append(other)
    return loop


ORACLES = {"light": light, "bridges": bridges, "pipes": pipes}
