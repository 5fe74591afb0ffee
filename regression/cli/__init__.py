"""The command line. Each command yields its output as lines, and `commands` prints them.

The way in  `program` is the entry point; `commands` parses the words and prints
Commands    `fit`, `classify`, and `dashboard` for no command at all
Shared      `shared` and `terms` read the flags; `remarks` words the notes and concerns;
            `output` makes text, JSON and CSV
"""
