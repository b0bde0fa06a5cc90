"""Taking any encoding apart through clingo's AST. It runs the encoding, so use it in a `Worker`.

syntax   questions about one node of the tree
parsed   an encoding as rules, with the way back to their lines
constants which are numbers, and which words
causes   faults that can be seen without solving
pinning  holds the shown atoms to one answer, and sees what gives way
tracing  why an atom is true or false in one answer set; `questions` evaluates for it
familiar what a student knows, and so what may be said of the model's view of an answer
growth   which rules ground large
"""
