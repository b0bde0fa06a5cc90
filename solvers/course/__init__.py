"""Handing an assignment out and in: the hand-out, the student's zip, grades and marks."""
