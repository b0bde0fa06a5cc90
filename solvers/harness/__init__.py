"""Checks any encoding against stored answer sets. It knows no puzzle, and needs only a clingo.

    program   an encoding or instance as one text, with the way back to the user's files
    suite     folders of instances and solutions, as cases
    child     one clingo process under limits on time and output; `resident` keeps one warm
    running   one run of clingo, and what it printed
    judging   answer sets against the stored ones
    checking  a case or a whole suite, in killable workers
    report    verdicts as text and JSON; `junit` has them as XML
    recording writes solution files

Programs, cases, settings and verdicts are plain data that name no file to be read later, so they
can be pickled and used on another machine.
"""
