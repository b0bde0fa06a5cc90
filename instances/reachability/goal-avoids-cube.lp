% A shortest path need not pass through the cube.
start("star","8").
goal("star","7-1").
