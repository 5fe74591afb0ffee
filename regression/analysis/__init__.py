"""A model on a user's table: what the pages and the command line both work out and decide.

Start with `fit.Fit` and `classification.Classification`; `modelled` is what they share,
and `memo` saves working anything out twice.

Checks      fit_checks/ and class_checks/ raise the concerns; `diagnostics` is each row's influence
Splits      `grouping` keeps a subject's rows together, and those that `copies` finds
New rows    `specimens` doubts a new row's class; `opinions` asks the other methods
Teaching    `samples`; `lessons` are settings to try; `learning` is logistic regression by descent
Pictures    `drawing` chooses rows and frames; `regions` is the map of the classes
"""
