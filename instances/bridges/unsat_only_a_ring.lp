% No solution: the clues need a ring, and cycles are forbidden.

rows(3). cols(3). no_cycles.
island(1,1,2). island(1,3,2).
island(3,1,2). island(3,3,2).
