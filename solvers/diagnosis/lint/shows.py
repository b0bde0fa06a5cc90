"""Answers that hold other predicates than those of the solutions."""

from collections.abc import Collection, Iterator

from solvers.base.words import listing
from solvers.diagnosis.claim import Claim, about
from solvers.diagnosis.finding import Finding, Remark
from solvers.diagnosis.interface import Interface
from solvers.diagnosis.lint.predicates import nearest
from solvers.diagnosis.span import Span
from solvers.diagnosis.syntax import Signature, spelt
from solvers.diagnosis.tree import Tree, derived

_MOST = 3
_ALL_SHOWN = "Nothing hides your other atoms, so clingo shows them all.", (Claim("unhidden"),)


def underived(tree: Tree, interface: Interface) -> Iterator[Finding]:
    """Outputs that nothing makes true."""
    terms = {predicate for predicate, statement in tree.shows if statement.shown_term}
    own = derived(tree)
    lacking = interface.outputs - own - interface.inputs - terms
    for predicate in () if tree.shows_anything else sorted(lacking):
        if near := nearest(predicate, own):
            rule = next(statement for statement in tree if near in statement.derives)
            remark = Remark(f"Did you mean it here, in place of {spelt(near)}?", tree.span(rule))
        else:
            remark = Remark("If these atoms are to be guessed, use a choice rule: { ... } :- ...")
        name = spelt(predicate)
        finding = _finding(tree, f"No rule derives {name}.", about("underived", [name]), remark)
        yield finding._replace(code="underived", names=(name,))


def wrong_show(tree: Tree, interface: Interface) -> Iterator[Finding]:
    """No `#show`, one that is missing, or one too many."""
    outputs, printed = interface.outputs, interface.printed
    if printed is None:
        printed = tree.printed.union(filter(tree.is_shown, interface.inputs))
    surplus = printed - outputs - interface.other_outputs
    if not outputs:  # the solutions are empty, or there are none; so only a run can tell
        if interface.printed and surplus & interface.inputs and not tree.hides:
            advice = Remark("Add a #show line for what the answer holds.")
            yield _finding(tree, *_ALL_SHOWN, advice)
        return
    known = outputs | interface.other_outputs
    only = f"Here the solutions hold only {listing(map(spelt, sorted(known)))}."
    absent = [] if tree.shows_anything else sorted(outputs - tree.shown)
    shows = [(predicate, tree.span(statement)) for predicate, statement in tree.shows if predicate]
    if surplus and not tree.hides:
        plain = (outputs | interface.other_outputs) & derived(tree)
        advice = Remark(f"{only} Add this line: {_lines({*absent, *plain}) or '#show.'}")
        terms = [span for p, span in shows if p in plain or p not in known]
        remarks = [Remark("It replaces this one, which hides nothing:", span) for span in terms]
        yield _finding(tree, *_ALL_SHOWN, advice, *remarks[:_MOST])
    elif tree.hides and absent:
        # Of several, some may be meant for other instances.
        names, alone = {name for name, _ in absent}, len(shows) == 1
        remarks = [
            Remark("This shows something else:", span, about("shown", [spelt(p)], span))
            for p, span in shows
            if p not in known and (alone or p[0] in names)
        ][:_MOST]
        message = f"Your encoding does not show {listing(map(spelt, absent))}."
        claims = about("unshown", map(spelt, absent))
        yield _finding(tree, message, claims, *remarks, Remark(f"Write: {_lines(absent)}"))
    elif extra := [(about("shown", [spelt(p)], span), span) for p, span in shows if p in surplus]:
        remarks = [Remark("This line shows more:", span, claims) for claims, span in extra[:_MOST]]
        yield _finding(tree, f"Your encoding shows too much. {only}", extra[0][0], *remarks)


def _finding(tree: Tree, message: str, claims: tuple[Claim, ...], *evidence: Remark) -> Finding:
    return Finding("show", message, span=Span(tree.program.name), claims=claims).plus(*evidence)


def _lines(predicates: Collection[Signature]) -> str:
    return " ".join(f"#show {spelt(predicate)}." for predicate in sorted(predicates))
