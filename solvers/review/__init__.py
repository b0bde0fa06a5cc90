"""Whether an encoding is right for an assignment, and why not. All that needs a model is here.

assignment  what is asked; `folder` reads one: its `manifest`, `requirements`, `judge_and_view`
view_file   a folder's view.lp or viz.lp, with its images
validation  that the teacher's files fit together, by `mismatches`
space       the legal instances, in `size_words`; instances/ grounds, draws and shrinks them
model       the model's answers on one instance, and whether they keep the `promise`
questions   `prove` and `refute` as a person asks for them, with the `size_flag`
search/     looking for a counterexample; proof/ decides all instances of a size at once
kind/       a space guessed from instances; a `dimension` says how its sizes grow
peers/      two programs against each other, with no assignment
feedback/   why a verdict failed
repair/     the faulty line, and the change that mends it

An encoding runs only in a worker. What comes back is plain data, to be shown as text or as a page.
"""
