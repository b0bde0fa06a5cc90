% A double bridge is no cycle, but a ring is.

rows(3). cols(3). no_cycles.
island(1,1,any). island(1,3,3).
island(3,1,any). island(3,3,2).
