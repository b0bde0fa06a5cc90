"""`puzzlingo shapes`: the layers and shapes of Square-1, and how many there are."""

import argparse
import json
from collections.abc import Iterator

from solvers.base.progress import Progress
from solvers.base.style import Style
from solvers.cli import arguments, console
from solvers.cli.console import Exit
from solvers.cli.sheet import Sheet
from solvers.play.drawing import Drawing
from solvers.puzzles.square1.census import WAYS, Census, take
from solvers.puzzles.square1.layers import LAYERS
from solvers.puzzles.square1.text import gallery


def add_arguments(parser: argparse.ArgumentParser) -> None:
    arguments.add_json(parser, "the layers, the cases and the counts")
    arguments.add_picture(parser)
    arguments.add_ascii(parser)


def run(args: argparse.Namespace, progress: Progress) -> int:
    sheet, census = Sheet(args, []), take(progress)
    chart = census.chart()
    sheet.add(Drawing(chart.board, chart))
    sheet.save(progress)
    print(_as_json(census) if args.json else "\n".join(_as_text(census, console.style(args.ascii))))
    return Exit.OK


def _as_json(census: Census) -> str:
    return json.dumps(
        {
            "layers": {name: LAYERS[name] for name in census.layers},
            "cases": [case._asdict() | {"shape": str(case.shape)} for case in census.cases],
            "counts": {way: sum(row) for way, row in census.counts.items()},
            "counts_by_depth": census.counts,
        }
    )


def _as_text(census: Census, style: Style) -> Iterator[str]:
    yield style.paint(f"{len(census.layers)} layer shapes, each seen from its own face", "bold")
    yield gallery(census.layers, style)

    total = sum(census.counts["aligned"])
    yield style.paint(f"\n{len(census.cases)} cube shapes, by slices to cube shape", "bold")
    yield f"{'Slices':>6}  {'Shape':<24}{'With no parity left':<21}Probability"
    for shape, depth, (fewest, most), weight, probability in census.cases:
        slices = f"{fewest} or {most}" if fewest < most else str(fewest)
        yield f"{depth:>6}  {shape!s:<24}{slices:<21}{probability:.2%}  {weight:>3}/{total}"

    yield style.paint("\nShapes at each number of slices, by each way of counting", "bold")
    depths = range(len(census.counts["cases"]))
    yield " " * 29 + "".join(f"{depth:>5}" for depth in depths) + f"{'Total':>9}"
    for way, row in census.counts.items():
        yield f"{WAYS[way]:<29}" + "".join(f"{count:>5}" for count in row) + f"{sum(row):>9,}"
