"""The bot `solved`, and the parts of the solver that run on both lanes."""
