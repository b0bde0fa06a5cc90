% Light reaches the far end of a long column.

rows(40). cols(1).
