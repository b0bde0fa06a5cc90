"""Sequences of moves: joining, undoing and writing them."""

from solvers.puzzles.square1.position import STILL, Moves, Turn

NO_MOVES: Moves = (STILL,)


def added(first: Turn, second: Turn) -> Turn:
    """Two turns as one, with each amount from -5 to 6."""
    return (first[0] + second[0] + 5) % 12 - 5, (first[1] + second[1] + 5) % 12 - 5


def joined(*parts: Moves) -> Moves:
    """One part after another. Turns that meet are merged, and slices that meet cancel."""
    turns = [STILL]
    for part in parts:
        turns[-1] = added(turns[-1], part[0])
        for turn in part[1:]:
            if len(turns) > 1 and turns[-1] == STILL:
                turns[-2:] = [added(turns[-2], turn)]
            else:
                turns.append(added(STILL, turn))
    return tuple(turns)


def undone(moves: Moves) -> Moves:
    """The moves that take these back."""
    return tuple(added(STILL, (-top, -bottom)) for top, bottom in reversed(moves))


def written(moves: Moves) -> str:
    """WCA notation, such as `(1,0) / (-3,3) /`."""
    turns = ("" if turn == STILL else f"({turn[0]},{turn[1]})" for turn in moves)
    return " ".join(" / ".join(turns).split())
