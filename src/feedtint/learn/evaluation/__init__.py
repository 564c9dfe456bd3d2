"""How good a classifier is: scores with intervals, comparisons of methods, and their reports."""
