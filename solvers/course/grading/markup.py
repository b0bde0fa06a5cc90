"""HTML in which every string is text, unless `tag` made it."""

from base64 import b64encode
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from hashlib import sha256
from html import escape
from pathlib import Path

from solvers.core.words import printable


class Html(str):
    """Markup that needs no more escaping."""

    __slots__ = ()


def _text(value: object) -> str:
    if isinstance(value, Html):
        return value
    lines = str(value).expandtabs(4).split("\n")
    return escape("\n".join(line if line.isprintable() else printable(line) for line in lines))


def tag(name: str, /, *children: object, **attributes: object) -> Html:
    """An element. `class_` and `data_key` become `class` and `data-key`."""
    pairs = ((key.rstrip("_").replace("_", "-"), value) for key, value in attributes.items())
    listed = "".join(f' {key}="{_text(value)}"' for key, value in pairs if value != "")
    end = "" if name in ("img", "meta") else f"</{name}>"
    return Html(f"<{name}{listed}>{''.join(map(_text, children))}{end}")


def document(title: str, *body: object, sortable: bool = False) -> str:
    """A page that needs no other file, and that may fetch nothing."""
    script = _asset("sort.js") if sortable else ""
    policy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
    if script:
        policy += f"; script-src 'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'"
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=policy),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
        tag("style", _asset("page.css")),
    )
    content = tag("body", tag("main", *body), script and tag("script", script))
    return f"<!DOCTYPE html>\n{tag('html', head, content, lang='en')}\n"


@cache
def _asset(name: str) -> Html:
    return Html((Path(__file__).parent / "assets" / name).read_text(encoding="utf-8"))


def section(title: str, *body: object, **attributes: object) -> Html:
    """A card with a heading."""
    return tag("section", tag("h2", title), *body, **attributes)


def muted(*children: object) -> Html:
    """A paragraph of lesser weight."""
    return tag("p", *children, class_="muted")


def badge(word: str) -> Html:
    """A verdict or status in its colour."""
    return tag("span", word, class_=f"badge {word.replace(' ', '-')}") if word else Html()


def number(value: float, shown: object) -> Html:
    """A cell that sorts by a number."""
    return tag("td", shown, class_="number", data_key=f"{value:.6g}")


def table(header: Sequence[str], rows: Iterable[Html], numbers: Collection[str] = ()) -> Html:
    """A table of rows made by `row`. The columns named in `numbers` align right."""
    heads = (tag("th", h, scope="col", class_="number" if h in numbers else "") for h in header)
    whole = tag("table", tag("thead", tag("tr", *heads)), tag("tbody", *rows))
    return tag("div", whole, class_="scroll")


def row(*cells: object) -> Html:
    """A row of texts, elements and cells made by `number`."""
    made = (c if isinstance(c, Html) and c.startswith("<td") else tag("td", c) for c in cells)
    return Html(tag("tr", *made) + "\n")


def source(name: str, text: str, marked: Collection[int] = ()) -> Html:
    """A file with its line numbers, and with some lines marked."""
    lines = (
        tag("li", line, class_="marked" if at in marked else "")
        for at, line in enumerate(text.rstrip("\n").split("\n"), 1)
    )
    return tag("figure", tag("figcaption", name), tag("ol", *lines), class_="source")
