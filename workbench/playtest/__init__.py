"""Playtesters' games and feedback, kept beside the design."""
