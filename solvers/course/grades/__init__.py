"""Grading a class with the harness. Nothing that a student hands in is trusted.

What is graded
  submissions       which of a student's files is the encoding; `intake` refuses a misread class
  exam              the teacher's side: `tasks`, limits and allowances
  folder_slips      what stops `grade` and `pack` before any run
Grading
  gradebook         takes each submission through the `job_queue`; `single` does so for one
  jobs              running an encoding: tests, `every_instance`, `advice`; `cluster_jobs` on Dask
  grade             how one submission did; `marks` turns results into points
  fingerprints      rules with their spelling set aside; `similarity` pairs submissions by them
Saving
  store             results as they come, under `keys`, as `records`
  migration         earlier formats; `earlier_verdicts` are those that can be used again
Telling
  causes            why a submission lost points, in a phrase and in a sentence
  disclosure        what a student may be told
  student_page      that, laid out: with `points` that add up, and `listings` that mark suspects
  shared_fault      whether so many fail `every instance` that the assignment is in doubt
  reports           what is written into the `output` folder: `tables`, `pages`, `uploads`

Only a few numbers per submission stay in memory. All else goes through the store.
"""
