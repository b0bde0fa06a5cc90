% Five corners and three, with a name in upper case.
start("L","right-5-1").
