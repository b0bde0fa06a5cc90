"""What every puzzle and tool stands on. Nothing here knows a puzzle."""
