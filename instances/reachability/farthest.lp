% The one case that takes seven slices.
start("kite","square").
