% The goal is reached either way up.
start("square","square").
goal("scallop","kite").
