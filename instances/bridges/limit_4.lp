% Up to four bridges between two islands.

rows(3). cols(3). max_bridges(4).
island(1,2,4).
island(2,1,4). island(2,2,16). island(2,3,4).
island(3,2,4).
