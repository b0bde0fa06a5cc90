"""Making an assignment's tests from its model and space, and checking those that it has.

workshop    the worker in which all of this runs, and its budget
candidates  instances of the space that could be tests
variety     those that are worth having whatever the mistakes: edges, unsolvable and large ones
mistakes    the model's mutants, and the instances that catch them
builder     `assignment suite`
stored      the stored solutions against the model
checkup     `assignment check`
"""
