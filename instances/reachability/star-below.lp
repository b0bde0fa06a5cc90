% The same shape, the other way up.
start("8","star").
