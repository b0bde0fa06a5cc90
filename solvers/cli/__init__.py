"""The command line: one small module per command. Only this package prints or exits."""
