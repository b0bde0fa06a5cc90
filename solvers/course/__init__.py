"""What a course needs beyond a verdict: why an encoding is wrong, and handing it in.

An encoding under test runs only in a `Worker` that the caller provides. What comes back is plain
data, which can be pickled and then shown as text or as a page.

Why a verdict failed:

    failure = feedback.smallest(zip(cases, verdicts))    # None if there is nothing to explain
    said = feedback.explain(worker, encoding, *failure, settings)
    said.text(style)
    for finding in said.findings:                        # none if it could not be worked out
        finding.headline
        finding.drawing.picture().svg()                  # if there is a drawing
        for sentence, rule in finding.reasons:           # a rule, if any, has .place and .text
            ...

A board on which an encoding is wrong:

    result = refuting.refute(worker, "light", encoding, settings, seconds=10, seed=0)
    result.errors                                        # why clingo refused it, if it did
    result.find                                          # None, or .board .facts .feedback
    result.remarks()                                     # what was covered; square boards
    result.text(style)

Both obey `settings.megabytes` and `settings.scripts`, and neither raises over a bad encoding.

    findings   feedback as data and as text
    feedback   explains a verdict; `diagnosis` is its half inside the worker
    analysis/  takes any encoding apart through clingo's AST, and knows no puzzle
    boards     tells which puzzle an instance is of
    refuting   the search for a board; `comparing` is its half inside the worker
    profiling  ground size and time, rule by rule
    submitting the checks before handing in, and the zip
    magic      %%clingo for notebooks
"""
