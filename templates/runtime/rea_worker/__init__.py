"""Runs the grader and the readers of documents for rea itself. No bundle carries it."""
