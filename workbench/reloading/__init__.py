"""Keeping a loaded design in step with its files and notebook cells."""
