% Up to three bridges between two islands.

rows(3). cols(3). max_bridges(3).
island(1,1,4). island(1,3,4).
island(3,1,4). island(3,3,4).
