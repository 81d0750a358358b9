"""rea's only grader: grades a state against a task, using only the standard library."""
