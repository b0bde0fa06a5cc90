"""Checks any encoding against expected answers. It knows no puzzle, and needs only a clingo.

What is asked
  answer_mode   what "right" means
  settings      how an encoding is run; `options` checks those that go to clingo
  suite         folders of instances and solutions, as tests
  expected      solution files, read and written; `recorder` finds what goes into one
The two ways to run clingo
  command_line  what a verdict comes from; `runner` is one run, and `pins` name an answer
  library       in a worker's own process, for searching
  sample        all answers of a program, or some of very many
  model         the teacher's model, on the command line
From answers to a verdict
  compare       which answers are missing, extra or given twice
  verdict       that, with the limits of the check; `judging` makes the runs that it takes
  checker       a test or a whole suite, in workers
  report        verdicts as text and JSON; `junit` has them as XML

Programs, tests, settings and verdicts are plain data that name no file to be read later, so they
can be pickled and used on another machine.
"""
