"""What a player does with a puzzle, written once for all of them: read, solve, check, explain."""
