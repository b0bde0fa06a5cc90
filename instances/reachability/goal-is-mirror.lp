% A mirror image is another shape.
start("left-pawn","square").
goal("right-pawn","square").
