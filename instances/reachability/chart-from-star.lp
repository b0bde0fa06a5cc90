% The map, measured from another goal.
goal("star","8").
