"""The parts of run.py: one file for each suite, and what they share."""
