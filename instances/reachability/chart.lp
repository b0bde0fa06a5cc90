% No facts: the map of every Square-1 shape.
