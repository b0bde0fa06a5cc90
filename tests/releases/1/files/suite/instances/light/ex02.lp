rows(4). cols(4).
digit(1,3,1).
digit(2,1,0).
empty(3,4).
empty(4,2).
