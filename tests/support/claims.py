"""Whether a claim is true, by plain clingo. Each kind is the method of its name."""

from functools import cache

from tests.support import plain


class Checker:
    """For one encoding, given as text. Of the assignment it reads only texts and settings."""

    def __init__(self, assignment, encoding):
        self.encoding, self.assignment = encoding, assignment
        self.model, self.mode = assignment.model.text, assignment.settings.mode
        self.options = [each for each in assignment.settings.options if each.startswith("--const")]
        self.run = cache(lambda text, instance: plain.Run(text, instance, self.options))

    def is_true(self, claim):
        return bool(getattr(self, claim.kind)(claim))

    def _gives(self, text, claim, answer=None):
        answer = claim.atoms if answer is None else answer
        return self.run(text, claim.instance).gives(answer, self.mode.optimizing)

    def _admits(self, text, claim):
        return self.run(text, claim.instance).times(claim.atoms)

    def _agrees(self, text, claim):
        right, found = (
            self.run(each, claim.instance).answers(self.mode.optimizing)
            for each in (self.model, text)
        )
        if not all(answer in right or self._gives(self.model, claim, answer) for answer in found):
            return False
        if not self.mode.wants_all:
            return bool(found) == bool(right)
        once = all(times <= max(1, right[answer]) for answer, times in found.items())
        return once and all(each in found or self._gives(text, claim, each) for each in right)

    def passes(self, claim):
        return self._agrees(claim.program, claim) and not self._agrees(self.encoding, claim)

    def restores(self, claim):
        texts = self.model, claim.program, self.encoding
        return [self._gives(text, claim) for text in texts] == [True, True, False]

    def breaks(self, claim):
        return self._admits(self.encoding, claim) and self._is_broken(claim)

    def _is_broken(self, claim):
        """The requirement alone rejects the answer, or does so once the model has to choose."""
        requirements = self.assignment.requirements
        lines = {n for each in requirements if each.words == claim.subject for n in each.lines}
        nodes = plain.statements(self.model)
        choices = {_line(node) for node in nodes if plain.is_choice(node)}
        choosing = {n for each in requirements if choices & {*each.lines} for n in each.lines}

        def admits(kept, more=""):
            return self._admits(
                plain.loosened(self.model, lambda n: _line(n) in kept) + more, claim
            )

        if admits(set()):
            return not admits(lines) or (admits(choosing) and not admits(choosing | lines))
        # The model cannot guess it. The words of a choice with bounds may speak only of those.
        if own := [node for node in nodes if _line(node) in lines & choices]:
            is_puzzle = self.assignment.folder is None  # its checker knows what they mean
            return is_puzzle or not any(map(plain.has_bounds, own))
        return not admits(lines, "".join(f"{{ {atom} }}." for atom in claim.atoms))


def _line(node):
    return node.location.begin.line
