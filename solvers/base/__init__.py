"""Errors, words, text and files. Nothing here knows clingo or a puzzle."""
