"""Finding the faulty line of an encoding, and the smallest change that mends it.

repairer      begin here: it searches, then confirms; `report` is the result, as data and as hints
suspects      those of a short search, put in front of feedback
The search
  attempt       its course; `ranking` names the suspects
  passes        the table of ways to come by `plans`; `search` is the one loop over it
  trials        the quick filter; `fault_finder` finds new ones
What may be changed
  edits         an edit and its cost; `patch` makes it in the author's files
  catalogue     all the edits of one program, from the next three
  single_edits  those of one statement, with `guesses` for choices; `mutants` are made of them
  new_rules     further rules in the student's own predicates
  cures         for each finding of `lint`; `safety` for an unsafe variable
  borrowing     rules of the model; `interface` has the names of instances and answers
"""
