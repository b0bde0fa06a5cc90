"""Finding the faulty line of an encoding, and the smallest change that mends it.

In the caller's process
  secrecy    keeps the secret tests out of the search, and lets them judge its result
  mender     searches in the worker, and confirms what it finds by the harness and by proof
  report     the result, as data and as hints in steps;  suspects: put in front of feedback
What may be changed
  edits      an edit and its cost;  patch: making it in the author's files
  catalogue  all the edits of one program, from the next three
  single_edits  those of one statement, with `guesses` for choices;  mutants: the same, to test with
  new_rules  further rules in the student's own predicates
  cures      for each finding of `lint`;  safety: for an unsafe variable
  borrowing  rules of the model;  interface: the names of instances and answers
The search, within the worker
  attempt    its course;  plans: sets of edits and their cost
  passes     the table of ways to come by plans;  search: the one loop over it
  trials     the quick filter;  fault_finder: finds new trials;  ranking: the suspects
"""
