"""The instances of a space: grounded, drawn, shrunk and told apart."""
