% The default goal, spelt out.
start("barrel","barrel").
goal("square","square").
