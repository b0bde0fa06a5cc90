"""Proof that an encoding is right on every instance of a size. docs/proof.md gives the method."""
