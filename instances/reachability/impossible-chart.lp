% No map is drawn round a shape that does not exist.
goal("star","star").
