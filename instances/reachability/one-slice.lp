% The only shape beside the cube.
start("kite","kite").
