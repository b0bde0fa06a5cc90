"""What every puzzle stands on: the `Puzzle` record, grids and pictures. It knows no puzzle."""
