% The last shape but two can be reached either way up.
start("shield","square").
