"""The two rules about the graph: it is connected, and it has no cycle."""

from collections import deque
from collections.abc import Sequence

from solvers.deduction.rulebook import Rulebook, Total

Sight = set[Total | int]  # the totals and the places that have been looked at


_Tree = dict[int, tuple[int, int] | None]  # for each place, the edge and the place that led to it


class Routes:
    """Looks for a way between two places. The way that it found last time is mostly still open."""

    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self._known: dict[tuple[int, int], tuple[list[int], list[int]]] = {}  # edges, places

    def cut_off(self, high: Sequence[int], start: int, end: int, sight: Sight) -> list[int]:
        """The smaller side, if no edges that are still possible lead from one place to the other.

        Flooding from both in turn keeps the work near to them.
        """
        known = self._known.get((start, end))
        if known and all(map(high.__getitem__, known[0])):
            sight.update(known[1])
            return []
        seen: _Tree = {start: None}
        other_seen: _Tree = {end: None}
        front, other_front = deque(seen), deque(other_seen)
        while front:
            here = front.popleft()
            for edge, place in self._book.edges[here]:
                if high[edge] and place not in seen:
                    seen[place] = edge, here
                    if place in other_seen:
                        way = _way_back(seen, place) + _way_back(other_seen, place)
                        edges, places = [e for e, _ in way], [place, *(p for _, p in way)]
                        self._known[start, end] = edges, places
                        sight.update(places)
                        return []
                    front.append(place)
            if front:
                seen, other_seen, front, other_front = other_seen, seen, other_front, front
        sight.update(seen, other_seen)
        return sorted(seen)


def cycle(book: Rulebook, low: Sequence[int], edge: int, sight: Sight) -> list[tuple[int, int]]:
    """The edges and places of a cycle through this edge, among those that are certain."""
    start, end = book.ends[edge]
    came_by: _Tree = {start: None}
    front = deque([start])
    while front and end not in came_by:
        here = front.popleft()
        for other, place in book.edges[here]:
            if low[other] and other != edge and place not in came_by:
                came_by[place] = other, here
                front.append(place)
    sight.update(came_by, [end])
    return [*_way_back(came_by, end), (edge, end)] if end in came_by else []


def _way_back(tree: _Tree, place: int) -> list[tuple[int, int]]:
    way: list[tuple[int, int]] = []
    while step := tree[place]:
        way.append(step)
        place = step[1]
    return way
