% At most one bridge between two islands.

rows(3). cols(3). max_bridges(1).
island(1,1,any). island(1,3,2).
island(3,1,any). island(3,3,any).
