"""Whether an encoding is right for an assignment, and why not.

An encoding under test runs only in a worker. What comes back is plain data, which can be pickled
and then shown as text or as a page.
"""
