% Ten corners: no answer set.
start("star","square").
