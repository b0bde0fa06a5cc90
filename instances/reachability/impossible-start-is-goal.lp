% Not even a path of no slices exists for a shape that does not.
start("8","8").
goal("8","8").
