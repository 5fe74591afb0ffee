"""What the pages, the reports and the command line say about a result, decided once."""
