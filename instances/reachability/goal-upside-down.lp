% The start is the goal the other way up, so no slice is needed.
start("shield","mushroom").
goal("mushroom","shield").
