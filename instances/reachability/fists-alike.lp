% Six slices. Reversing a half in a slice would make it two.
start("left-fist","left-fist").
