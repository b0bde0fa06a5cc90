% Seven corners: no answer set.
start("kite","kite").
goal("square","6").
