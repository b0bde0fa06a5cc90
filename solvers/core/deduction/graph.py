"""The two rules about the graph: it is connected, and it has no cycle."""

from collections import deque
from collections.abc import Sequence

from solvers.core.deduction.rulebook import Rulebook


def cut_off(book: Rulebook, high: Sequence[int], start: int, end: int) -> list[int]:
    """The smaller side, if no edges that are still possible lead from one place to the other.

    Flooding from both in turn keeps the work near to them.
    """
    seen, other_seen = {start}, {end}
    front, other_front = deque(seen), deque(other_seen)
    while front:
        for edge, place in book.edges[front.popleft()]:
            if high[edge] and place not in seen:
                if place in other_seen:
                    return []
                seen.add(place)
                front.append(place)
        if front:
            seen, other_seen, front, other_front = other_seen, seen, other_front, front
    return sorted(seen)


def cycle(book: Rulebook, low: Sequence[int], edge: int) -> list[tuple[int, int]]:
    """The edges and places of a cycle through this edge, among those that are certain."""
    start, end = book.ends[edge]
    came_by = {start: (edge, end)}
    front = deque([start])
    while front and end not in came_by:
        here = front.popleft()
        for other, place in book.edges[here]:
            if low[other] and other != edge and place not in came_by:
                came_by[place] = other, here
                front.append(place)
    way = [came_by[end]] if end in came_by else []
    while way and way[-1][1] != end:
        way.append(came_by[way[-1][1]])
    return way
