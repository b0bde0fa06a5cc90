"""Grading a class with the harness. Nothing that a student hands in is trusted.

    archives     the files of a folder or zip, listed without unpacking or following anything
    submissions  who handed in what, and which file is the encoding
    assignment   the teacher's instances, solutions and limits
    jobs         the work that runs an encoding; `runners` does it here or on a cluster
    store        results, saved as they come
    gradebook    the three passes over a class: read, check, explain
    fingerprints rules with their spelling set aside; `similarity` pairs submissions by them
    reports      grades.csv and the pages: `class_page`, `student_page`, `pair_page`

Only a few numbers per submission stay in memory. All else goes through the store.
"""
