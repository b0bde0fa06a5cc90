"""Proof that an encoding is right on every instance of a size. docs/proof.md is the manual.

1. Ground once. The space gives every fact that an instance may hold. The model and the encoding are
   each grounded with those facts left open, so gringo handles aggregates and arithmetic.
2. Ask for a fault. One solver holds the space, one program as it is, and the other as a checker:
   its shown atoms are pinned to the first one's, its choices become checks, and it must fail. With
   no solution, every answer of the first is one of the second. Then the two change places.
3. Refine. The checker is exact if the program guesses nothing that it hides. Otherwise each false
   alarm leads to one more checker, with other hidden guesses. A checker accepts only real answer
   sets, so a poor guess costs time and never gives a false proof. "Has no answer" and "has no
   cheaper answer" are refined in the same way.
4. Look for duplicates, with two copies that show the same and differ in a hidden guess.

Of an optimisation, it first tries to show that both have the same answers, dear or cheap, and else
the same optima. What is then left is to compare costs. A fault counts only once `review/search` has
seen it on clingo's command line.

prover      begin here; it gives a `decision`, and `scope` says what it does not cover
grounder    a program with the facts left open, as `rules`; `counters` and `factoring` shrink it
recorder    one such grounding; with `normaliser`, `edges`, `sums`, and `steps` for incmode
structure   how those rules depend on each other; `side` is one of the two programs
costs       a side with fewer terms in its costs
faults      each way to be wrong, as a `query`: `copies` of a side in a `circuit`, and a `denial`
guesser     the hidden guesses for a denial to try, some of them read `backwards`
lemmas      what two copies have in common, for a query that is hard
tables      the atoms of a program by their predicates, for those two
solver      clingo on a circuit
pruning     for a hunt, a program without what cannot be grounded
relaxation  the model with one requirement alone
union       several sizes as one
counting    how many instances a size has
"""
