"""Grading a class with the harness. Nothing that a student hands in is trusted.

    submissions  which of a student's files is the encoding; `intake` refuses a misread class
    exam         the teacher's side: `tasks`, limits and budgets; `marks` turns results into points
    soundness    slips in the folder that stop `grade` and `pack`
    jobs         the work that runs an encoding, here or on a `cluster`: checks, `search`, `advice`
    store        results, saved as they come under `keys`; `earlier` finds those of other releases
    gradebook    takes each submission through its `agenda` to a `grade`; `single` does so for one
    disclosure   what its student may be told
    fingerprints rules with their spelling set aside; `similarity` pairs submissions by them
    reports      what is written into the `output` folder: `tables`, `pages`, `uploads`

Only a few numbers per submission stay in memory. All else goes through the store.
"""
