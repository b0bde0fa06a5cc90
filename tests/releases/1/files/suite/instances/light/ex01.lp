rows(4). cols(4).
digit(1,4,2).
empty(2,3).
empty(3,2).
digit(4,1,2).
