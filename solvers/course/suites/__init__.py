"""Making an assignment's tests from its model and space, and checking those that it has.

builder       `assignment suite`
checkup       `assignment check`
candidates    instances of the space that could be tests; `beginner` sees that a large one is fair
variety       those that are worth having whatever the mistakes: edges, unsolvable and large ones
mutant_tests  the model's mutants, and the instances that catch them
stored        the stored solutions against the model
"""
