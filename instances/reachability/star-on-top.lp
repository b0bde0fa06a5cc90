% Six corners in one layer.
start("star","8").
