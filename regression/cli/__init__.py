"""The command line. Each command yields its output, and `program` prints it."""
