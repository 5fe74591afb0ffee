"""Results as sentences and tables, worded once for the pages, the report and the command line.

fitting/      `effects` is the finding and each coefficient; `tables`; `predictions`;
              `arithmetic` writes out one iteration; `methods` says how it was done
classifying/  `validation` is the finding and the scores; `odds`; `specimens` answers new rows;
              `comparison`; `workings` writes out the normal equation; `methods` again
Shared        `descent` is a run's verdict; `inputs`; `rows` left out or answered; `flags`;
              `sheet` is a table of results, which `spreadsheet` writes as CSV
"""
