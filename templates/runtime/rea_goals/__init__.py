"""Grading a task of format 3: its goals, and the guard that compares all else with the seed."""
