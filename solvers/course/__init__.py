"""Handing an assignment out and in.

builtin     a puzzle as an assignment, and what `-a` names; `examples` start a teacher's folder
suites/     making tests, and checking an assignment
packs/      the hand-out and Gradescope's autograder; `zips` writes and recognises our zips
hand_in     the checks of `submit`; `demands` is what a bare suite asks for
view_trial  the teacher's view, tried once
hint_levels what `hints` lets a student see
portable    an assignment for jobs on any machine, such as those of a Dask `cluster`
platforms/  reading a platform's export, and writing what goes back
grades/     marking a class; `gradescope` has one grade as results.json
"""
