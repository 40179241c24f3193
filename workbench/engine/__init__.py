"""Plays a design: single games, batches, recordings, and what each seat may see."""
