"""A plan is a set of changes to one program. This says what it comes to, and what it costs."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from solvers.diagnosis.outline import Clause, outline
from solvers.diagnosis.syntax import Signature
from solvers.review.assignment import Assignment
from solvers.review.repair import additions, edits, names, refusals, slips
from solvers.review.repair.borrowing import Lender, Loan
from solvers.review.repair.edits import NEW_RULE, TOUCH, Edit, Splice
from solvers.review.repair.interface import Interface, constants, derived, used

# A rule that stays but can have no effect. Without this cost, the cheapest repair of a program with
# three misspelt names would be to leave it all dead, and to put the model beside it.
_IDLE = 11
_WHOLE = 30  # for needing every rule of the model
# The more rules are changed already, the likelier that one more edit hits a rule that can stay.
_SECOND, _THIRD = 4, 9
_COMMON = TOUCH + 3  # the price up to which a slip is a common one


class Plan(NamedTuple):
    """Changes to the student's rules, and rules from the model."""

    changes: tuple[Edit, ...] = ()
    loans: tuple[Loan, ...] = ()
    aliases: tuple[tuple[Signature, str], ...] = ()

    def plus(self, *changes: Edit) -> "Plan":
        return self._replace(changes=(*self.changes, *changes))

    def minus(self, change: Edit) -> "Plan":
        return self._replace(changes=tuple(each for each in self.changes if each is not change))

    @property
    def dropped(self) -> list[Clause]:
        return [c for change in self.changes if change.kind == "drop" for c in change.touched]


class Planner:
    """One program without syntax errors, and all that may be done to it."""

    def __init__(self, assignment: Assignment, code: str, face: Interface) -> None:
        self.code, self.face = code, face
        self.clauses = outline(code)
        self.rules = [clause for clause in self.clauses if clause.is_rule]
        self.lender = Lender(assignment, face, self.clauses)
        known = slips.vocabulary(self.clauses, face.inputs, face.sizes)
        values = {*known.values, *face.values} - names.undefined_sizes(self.clauses, face)
        self.names = known._replace(values=tuple(sorted(values)))
        self._borrowed: dict[Plan, list[str]] = {}

    @cached_property
    def flaws(self) -> list[names.Flaw]:
        """What is wrong on the face of it."""
        unsafe = filter(None, (refusals.unsafety(rule, self.names) for rule in self.rules))
        return [*unsafe, *names.flaws(self.clauses, self.face, self.lender)]

    @cached_property
    def common(self) -> list[Edit]:
        """The single changes that are worth trying before any rule is dropped or borrowed."""
        edited = [edit for edit in self._singles if self.price(Plan((edit,))) <= _COMMON]
        return edited + list(additions.constraints(self.rules, self.face))

    @cached_property
    def rare(self) -> list[Edit]:
        return [edit for edit in self._singles if self.price(Plan((edit,))) > _COMMON]

    @cached_property
    def _singles(self) -> list[Edit]:
        found: list[Edit] = []
        for clause in self.clauses:
            own = slips.single_edits(clause, self.names)
            found += own
            found += *additions.variants(clause, own), *additions.redefinitions(clause, self.face)
        found += additions.replacements(self.rules, self.face, self.lender)
        found += names.transpositions(self.rules, self.face)
        return sorted(found, key=lambda edit: self.price(Plan((edit,))))

    def splices(self, plan: Plan) -> list[Splice] | None:
        """None if two of its changes clash. An edit of a rule that is dropped is void."""
        gone = [clause.whole for clause in plan.dropped]
        found = [
            splice
            for change in plan.changes
            for splice in change.splices
            if change.kind == "drop"
            or splice.own_line
            or not any(whole.start <= splice.start < whole.end for whole in gone)
        ]
        for rule in self.borrowed(plan) if self.rules else ():
            # In the place of the student's attempt, it stands under the comment that describes it.
            alike = [old for old in plan.dropped if (old.head is None) == rule.startswith(":")]
            found.append(edits.after((alike or plan.dropped or self.rules)[-1], rule))
        return None if edits.overlap(found) else found

    def text(self, plan: Plan) -> str | None:
        splices = self.splices(plan)
        return None if splices is None else edits.applied(self.code, splices)

    def borrowed(self, plan: Plan) -> list[str]:
        key = plan._replace(changes=())
        if key not in self._borrowed:
            self._borrowed[key] = self.lender.rules(plan.loans, dict(plan.aliases))
        return self._borrowed[key]

    def price(self, plan: Plan) -> int:
        """What its changes cost. It is quick, and never more than `cost`."""
        touched = {clause for change in plan.changes for clause in change.touched}
        price = TOUCH * len(touched) + sum(change.cost for change in plan.changes)
        price += sum(NEW_RULE - loan.is_bound for loan in plan.loans)
        price += _scatter(plan)
        return price + TOUCH * (len(self.borrowed(plan)) - len(plan.loans))

    def cost(self, plan: Plan) -> int:
        # A test that is left void misleads more than a definition that is left unused.
        idle = sum(_IDLE + (not rule.derives) for rule in self.idle(plan))
        return self.price(plan) + idle + _WHOLE * self._takes_all(plan)

    def is_swap(self, plan: Plan) -> bool:
        """Whether no rule of the student's is left that bears on the answers."""
        idle = self.idle(plan)
        left = [new for new, old in self._statements(plan) if old in self.rules and old not in idle]
        if self._takes_all(plan):
            return not any(map(self.bears, left))
        return not left

    def bears(self, rule: Clause) -> bool:
        """Whether it speaks of the answer itself."""
        return bool((rule.uses | rule.derives) & self.face.outputs)

    def guesses(self, plan: Plan) -> bool:
        """Whether it borrows a rule that derives the answer."""
        return any(loan.clause.derives & self.face.outputs for loan in plan.loans)

    def _takes_all(self, plan: Plan) -> bool:
        wanted = [loan for loan in self.lender.loans if loan.requirement] or self.lender.loans
        return bool(wanted) and all(loan in plan.loans for loan in wanted) and not plan.aliases

    def floor(self, full: Plan) -> int:
        """No plan that has these changes and some of these loans, or drops a rule, costs less."""
        idle = set(self.idle(full)).intersection(self.idle(own := full._replace(loans=())))
        return self.price(own) + max(TOUCH, _IDLE * len(idle))

    def lighter(self, plan: Plan) -> Iterator[Plan]:
        """The plan with one loan fewer, or with a dropped rule back."""
        for loan in sorted(plan.loans, key=lambda loan: loan.requirement is not None):
            for lesser in (None, loan.bound) if loan.bound else (None,):
                loans = (lesser if each is loan else each for each in plan.loans)
                yield plan._replace(loans=tuple(filter(None, loans)))
        yield from (plan.minus(change) for change in plan.changes if change.kind == "drop")

    def in_own_words(self, plan: Plan) -> Iterator[Plan]:
        """The plan with a predicate of the student's in the place of a borrowed helper."""
        known = dict(plan.aliases)
        wanted = (p for loan in plan.loans for p in sorted(loan.clause.uses))
        own = derived(rule for rule, _ in self._statements(plan._replace(loans=())))
        for helper in self.lender.needs(wanted, known):
            for name, arity in sorted(own - self.face.outputs):
                if arity == helper[1]:
                    yield plan._replace(aliases=(*plan.aliases, (helper, name)))

    def idle(self, plan: Plan) -> list[Clause]:
        """The student's rules that use something undefined, or that nothing uses."""
        pairs = list(self._statements(plan))
        sizes = {*self.face.sizes, *constants(clause for clause, _ in pairs)}
        rules = [r for r, _ in pairs if r.is_rule and names.numeric_names(r) <= sizes]
        if self.guesses(plan) and not any(self.bears(rule) for rule, old in pairs if old):
            # The student's guess goes on beside the borrowed one, and has no part in the answer.
            apart = [r for r, old in pairs if old and (r.braces or not r.derives)]
            rules = [rule for rule in rules if rule not in apart]
        while True:
            defined = derived(rules) | self.face.inputs
            wanted = used(rules) | (self.face.outputs or defined)
            live = [r for r in rules if r.uses <= defined and (not r.derives or r.derives & wanted)]
            if len(live) == len(rules):
                return [own for rule, own in pairs if own and own.is_rule and rule not in live]
            rules = live

    def _statements(self, plan: Plan) -> Iterator[tuple[Clause, Clause | None]]:
        """Each statement of the changed program, with the student's that it comes from."""
        splices = self.splices(plan) or []
        for clause in self.clauses:
            start, end, _ = clause.whole
            inside = [s for s in splices if not s.own_line and start <= s.start < end]
            changed = _outline(edits.rewritten(clause, inside)) if inside else [clause]
            yield from ((each, clause) for each in changed)
        added = (each for splice in splices if splice.own_line for each in _outline(splice.text))
        yield from ((each, None) for each in added)


def _scatter(plan: Plan) -> int:
    """The cost of changing several rules in which nothing is plainly wrong."""
    plain = {change.touched for change in plan.changes if change.why and change.touched}
    others = {change.touched for change in plan.changes if change.touched} - plain
    places = range(bool(plain), bool(plain) + len(others))
    return sum((0, _SECOND, _THIRD)[min(place, 2)] for place in places)


@lru_cache(maxsize=4096)
def _outline(code: str) -> Sequence[Clause]:
    return outline(code)
