"""All that can be said of a program alone, with no model."""
