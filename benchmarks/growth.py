"""How time and peak memory grow with the input, as a table and as growth.svg."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks import boards, whole
from benchmarks.measure import ROOT, require, table

PLOT = ROOT / "docs/pictures/growth.svg"

# Each family's sizes, a tenfold step apart, the board for a size, and the format it is read in.
FAMILIES = {
    "Light Up, tiled": ((32, 100, 316, 1000), boards.tiled_light, "tatham"),
    "Light Up, open": ((32, 100, 316, 1000), boards.open_light, "tatham"),
    "Bridges": ((40, 400, 4000), boards.planted_bridges, "facts"),
    "Bridges, to 10^9": (
        (40, 400, 4000),
        lambda islands, seed: boards.planted_bridges(islands, seed, scale=9_000_001),
        "facts",
    ),
    "Pipe maze": ((44, 140, 443), boards.maze, "grid"),
}
_Point = tuple[int, float, float]  # cells or islands, seconds, megabytes


def main(data: Path | None) -> None:
    curves: dict[str, list[_Point]] = {name: [] for name in FAMILIES}
    header = ["Family", "Board", "Time", "Growth", "Peak memory", "Growth"]
    table("Growth", header, (row for name in FAMILIES for row in _rows(name, curves[name])))
    try:
        _plot(curves)
    except ImportError:
        print('\nThe plot needs matplotlib: python -m pip install ".[peers]"')


def _rows(name: str, points: list[_Point]) -> Iterator[list[str]]:
    sizes, make, format = FAMILIES[name]
    for size in sizes:
        # Random boards differ in how much search they take, so the middle one of five counts.
        made = (
            [make(size, seed) for seed in range(1, 6)]
            if name.startswith("Bridges")
            else [make(size)]
        )
        costs = sorted(whole.solve(board, format, 3 if size != 1000 else 1) for board in made)
        cost = costs[len(costs) // 2]
        require(cost.output in ("unique", "multiple"), name)
        growth = ["", ""]
        if points:
            growth = [
                f"{cost.seconds / points[-1][1]:.1f}x",
                f"{cost.megabytes / points[-1][2]:.1f}x",
            ]
        islands = name.startswith("Bridges")
        what = f"{size:,} islands" if islands else f"{size} x {size}"
        time, memory = f"{cost.seconds:.3f} s", f"{cost.megabytes:.0f} MB"
        yield ["" if points else name, what, time, growth[0], memory, growth[1]]
        points.append((size if islands else size * size, cost.seconds, cost.megabytes))


def _plot(curves: dict[str, list[_Point]]) -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure = Figure((9, 3.6), layout="constrained")
    for axes, column, label in zip(figure.subplots(1, 2), (1, 2), ("seconds", "MB"), strict=True):
        for (name, points), marker in zip(curves.items(), "os^vD", strict=True):
            axes.loglog(
                [p[0] for p in points], [p[column] for p in points], marker=marker, label=name
            )
        axes.set(
            xlabel="cells, or islands", ylabel=label, title=("Time", "Peak memory")[column - 1]
        )
        axes.grid(alpha=0.3)
    axes.legend()
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "growth"}):
        figure.savefig(PLOT, metadata={"Date": None})
    print(f"\nThe plot is in {PLOT.relative_to(ROOT)}.")
