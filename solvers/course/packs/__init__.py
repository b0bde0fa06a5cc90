"""An assignment as a zip for someone else.

bundle      the files that go into one, each program with what it includes
secrecy     which files a student must not get
quotation   finding the model's rules in comments
handout     for students
autograder  for Gradescope
container   its limits, and those that fit into them
wheel       this package, for the autograder to install
"""
