% Two slices. Reversing a half in a slice would make it six.
start("left-fist","right-fist").
