% A path of no slices.
start("square","square").
