% From the shape shield/square back to a cube.

start("shield","square").
