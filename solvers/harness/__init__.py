"""Checks any encoding against stored answer sets. It knows no puzzle, and needs only a clingo.

    suite      folders of instances and solutions, as cases
    reference  solution files, read and written
    runner     one run of clingo, and what it printed
    sitting    questions about a program's answers, with `pins` to ask for one by name
    survey     all answers of a program, or a sample
    referee    the teacher's model as judge
    verdict    answer sets against the reference
    examiner   the runs that settle one verdict
    checker    a case or a whole suite, in killable workers
    recorder   what goes into a solution file
    report     verdicts as text and JSON; `junit` has them as XML

Programs, cases, settings and verdicts are plain data that name no file to be read later, so they
can be pickled and used on another machine.
"""
