"""The pictures that a view makes of one answer. They are drawn in a process of their own."""

from collections.abc import Collection, Sequence
from pathlib import PurePath
from shutil import which
from tempfile import TemporaryDirectory

from solvers.base.errors import InputError, Stopped
from solvers.base.words import excerpt
from solvers.diagnosis.illustration import Figure, Illustration
from solvers.engine.program import Program
from solvers.engine.worker import Limits
from solvers.engine.workers import Workers
from solvers.review.feedback.view import inert, svg
from solvers.review.feedback.view.dot import Graphs
from solvers.review.feedback.view.elements import elements_of
from solvers.review.feedback.view.functions import bare
from solvers.review.view_file import SECONDS, STOPPED, ViewFile

_NEEDS_GRAPHVIZ = (
    "{} is drawn by Graphviz, whose program dot is not on the PATH. Install it with "
    "apt install graphviz, brew install graphviz or winget install graphviz."
)
_LIMITS = Limits(SECONDS, 1024)
_MOST_FRAMES = 48
_MOST_BYTES = 4_000_000

_OF_THIS_PROCESS = Workers(1)  # to start one takes longer than to draw
_stopped: dict[str, str] = {}  # the note on each view that has met a limit in this process


def illustrate(
    view: ViewFile,
    instance: Program,
    answer: Sequence[str] | None,
    marked: Collection[str],
    plain: Illustration,
) -> Illustration:
    """`plain` with the view's pictures in place of its own, or with a note that says why not."""
    name, text = view.program.name, view.program.text
    if which("dot") is None:
        return plain._replace(note=_NEEDS_GRAPHVIZ.format(PurePath(name).name))
    if text in _stopped:
        return plain._replace(note=_stopped[text])
    try:
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            job = view, instance, answer or (), marked, folder
            frames = _OF_THIS_PROCESS.run(_frames, *job, limits=_LIMITS, fresh=True)
    except Stopped as stop:
        limit = {"time": f"{SECONDS} s", "memory": f"{_LIMITS.megabytes} MB"}.get(stop.reason)
        cause = f"it needs more than {limit}" if limit else str(stop)
        return plain._replace(
            note=_stopped.setdefault(text, f"{STOPPED} {PurePath(name).name}: {cause}")
        )
    except InputError as error:
        return plain._replace(note=f"The picture cannot be drawn: {error}")
    except Exception as error:  # a script, a template and Graphviz each have their own
        cause = excerpt(str(error).strip().partition("\n")[0], 200)
        return plain._replace(note=f"The picture cannot be drawn: {name}: {cause}")
    return plain._replace(svg=svg.sheet(frames), figures=frames) if frames else plain


def _frames(
    view: ViewFile, instance: Program, answer: Sequence[str], marked: Collection[str], folder: str
) -> tuple[Figure, ...]:
    """Of too many, the first ones and the last. An animation has none without an answer."""
    if view.program.fault:
        raise InputError(view.program.fault)
    files = {image.name: f"{n}.{image.format}" for n, image in enumerate(view.images)}
    elements = elements_of(view.program, instance, answer, marked)
    graphs = Graphs(elements, dict(view.flags), files)
    if not (every := list(enumerate(graphs.frames, 1))):
        if answer:
            raise ValueError("it derives no node")
        return ()
    chosen = [*every[:-1][: _MOST_FRAMES - 1], every[-1]]
    images = {files[image.name]: image.data for image in view.images}
    pictures = svg.rendered([graphs.source(graph) for _, graph in chosen], images, folder)
    if sum(map(len, pictures)) > _MOST_BYTES:
        raise ValueError(f"it takes more than {_MOST_BYTES // 10**6} MB of SVG")
    titles = (
        f"{n} of {len(every)}: graph {excerpt(inert.restored(bare(graph)))}" if every[1:] else ""
        for n, graph in chosen
    )
    return tuple(map(Figure, pictures, titles))
