"""Grading a state against a task. This mirrors rea's own checks, and needs only the standard library."""
