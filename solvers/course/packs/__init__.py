"""An assignment as a zip for someone else.

bundle      the files that go into one, each program with what it includes
secrecy     which files a student must not get
handout     for students
autograder  for Gradescope
wheel       this package, for the autograder to install
"""
