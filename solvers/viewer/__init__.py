"""The step viewer: one HTML page that needs no server or network. It knows no puzzle.

`page(title, picture, films)` returns the page as text. `picture` is what never changes. Each
`Film` is a run of steps over it; with several, the page has a switch between them. The types are
in `solvers.core.scene`, so that a puzzle's package can make them.

    bulb = circle(centre((1, 2)), 12, fill="gold")
    step = Frame(
        "The 1 at (1,1) has one free neighbour, so that holds a light.",
        keep={(1, 2): Overlay([bulb])},  # stays until a later frame names (1, 2) again
        flash=[Overlay(alert_marks([(1, 1)]), layer=2)],  # this step only
        kind="clue",
        tone="good",
    )
    film = Film("explanation", Frame("The empty board."), [step], [Key("a light", [bulb])])
    Target(path, PAGE, overwrite).write(page("ex01.lp", picture, [film], "Light Up, 7 x 7"))

All text stays text. Equal drawings are stored once, so repeating one costs next to nothing.

In a test, wait for `#counter:not(:empty)`. Then `#counter` reads `3 / 20`, or `3.2 / 20` in
a step of several frames. `#sentence` is the frame's text, `#board` is the SVG, `#log` lists the
frames and `#legend` the keys. The keyboard's n, ArrowRight, ArrowLeft, Home and End move
through the film.
"""

from solvers.viewer.document import PAGE, page

__all__ = ["PAGE", "page"]
