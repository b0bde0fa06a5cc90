rows(4). cols(4).
empty(1,2). digit(1,3,2).
empty(4,1). digit(4,2,2). empty(4,3).
