"""Finding the faulty line of an encoding, and the smallest change that mends it.

In the caller's process
  secrecy    keeps the secret tests out of the search, and lets them judge its result
  mender     searches in the worker, and confirms what it finds by the harness and by proof
  report     the result, as data and as hints in steps
Changes to a text
  outline    its syntax tree, with exact places;  edits: a change as splices;  patch: in the files
  slips      every single edit, with `bounds` for those of choices;  mutants: the same, to test with
  names      what is undefined or misnamed;  refusals: syntax errors and unsafe variables
  loans      rules of the model;  interface: the names of instances and answers
The search, within the worker
  inquest    its course;  plans: sets of changes and their cost;  search: the order of trying them
  trials     the quick filter;  scrutiny: finds new trials;  ranking: the suspects
"""

from solvers.review.repair.mender import SECONDS
from solvers.review.repair.report import LineEdit, Repair
from solvers.review.repair.secrecy import repair

__all__ = ["SECONDS", "LineEdit", "Repair", "repair"]
