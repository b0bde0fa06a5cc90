"""A teacher's `view.lp`, drawn by clingraph. Use it within a worker."""

import re
from collections.abc import Collection, Iterator, Sequence
from importlib.util import find_spec
from shutil import which
from typing import Any
from xml.etree import ElementTree

from clingo import Symbol, parse_term

from solvers.base.errors import InputError
from solvers.base.lazy import lazy
from solvers.base.words import excerpt
from solvers.diagnosis.illustration import Figure, Illustration
from solvers.diagnosis.syntax import signature_of
from solvers.engine.control import answer_sets, new_control
from solvers.engine.program import Program
from solvers.harness.settings import Settings
from solvers.review.feedback.tables import facts_of
from solvers.review.model import blame

clingraph: Any = lazy("clingraph")  # an extra, and half a second to import

NEEDS_CLINGRAPH = 'view.lp is drawn by clingraph: python -m pip install clingraph "clingo<6"'
NEEDS_GRAPHVIZ = (
    "view.lp is drawn by Graphviz, whose program dot is not on the PATH. Install it with "
    "apt install graphviz, brew install graphviz or winget install graphviz."
)

_SVG = "http://www.w3.org/2000/svg"
_OF_CLINGRAPH = {"node", "edge", "graph", "attr"}
_AS_THEY_ARE = {("node", 1), ("edge", 1)}
# clingraph runs a string as a Jinja template, and Graphviz reads <...> as markup.
_MARKUP = re.compile(r"[{}<>\\]")
_MOST_ATOMS = 5000


def illustrate(
    view: Program,
    instance: Program,
    answer: Sequence[str],
    marked: Collection[str],
    plain: Illustration,
) -> Illustration:
    """`plain` with the view's picture, or else with a note that says why not."""
    if find_spec("clingraph") is None:
        return plain._replace(note=NEEDS_CLINGRAPH)
    if which("dot") is None:
        return plain._replace(note=NEEDS_GRAPHVIZ)
    given = {*facts_of(instance), *map(parse_term, answer)}
    if len(given) > _MOST_ATOMS or any(_MARKUP.search(atom) for atom in answer):
        return plain
    facts = "".join([*(f"{atom}.\n" for atom in answer), *(f"fault({a}).\n" for a in marked)])
    try:
        svg = _drawn(_elements(view, instance, facts, given))
        return plain._replace(svg=svg, figures=(Figure(svg), *plain.figures))
    except InputError as error:
        return plain._replace(note=f"The picture cannot be drawn: {error}")
    except MemoryError:
        raise
    except Exception as error:  # clingraph, Jinja and Graphviz each have their own
        cause = excerpt(str(error).strip().partition("\n")[0], 200)
        return plain._replace(note=f"The picture cannot be drawn: {view.name}: {cause}")


def _elements(view: Program, instance: Program, facts: str, given: set[Symbol]) -> Iterator[Symbol]:
    """What the view says to clingraph. An instance's own edge/2, say, is not meant for it."""
    try:
        control = new_control(view, instance, facts)
        control.ground([("base", [])])
    except RuntimeError:
        blame(view, instance.text, Settings())
    for atom in next(answer_sets(control), ()):
        signature = signature_of(atom)
        meant = atom not in given or signature in _AS_THEY_ARE
        if signature and signature[0] in _OF_CLINGRAPH and meant:
            yield atom


def _drawn(elements: Iterator[Symbol]) -> str:
    factbase = clingraph.Factbase.from_string("".join(f"{atom}.\n" for atom in elements))
    graphs = list(clingraph.compute_graphs(factbase, seed="1").values())
    if not graphs:
        raise ValueError("it derives no node")
    root = ElementTree.fromstring(graphs[0].pipe(format="svg", quiet=True))
    for element in root.iter():  # the picture goes into pages, and must lead nowhere
        element.tag = element.tag.removeprefix(f"{{{_SVG}}}")
        element.attrib = {key: value for key, value in element.items() if "{" not in key}
    root.set("xmlns", _SVG)
    return ElementTree.tostring(root, encoding="unicode") + "\n"
