"""Getting a table in: samples and uploads, how they are read, and the choice of columns."""
