"""Reasoning as a player does, from the named rules in asp/explain/. It knows no puzzle.

An *unknown* is a number that the player must find, and a *bound* is what is known of one.
A *rule* is one instance of a puzzle's rule, such as one clue.

    rulebook    the rules of a board, as clingo grounds them
    state       the bounds known so far, and what single rules force
    search      the simplest proof of something new
    switches    clingo with rules switched on and off, for unsatisfiable cores
    groundwork  what single rules force, kept up while a generator changes clues
    trials      suppositions on that, each tried again only if what it saw has changed
    rating      how hard a board is
    reasoner    finds the simplest deduction, again and again
    teller      tells those that lead to a move, as steps
    narration   joins the puzzle's clauses into an argument
    faults      a board without a solution, and a move that is wrong
    parts       an argument from a supposition, one picture at a time
    film        an explanation for the step player

`explanation` is the way in.
"""
