"""The bot `learned`: its features, network and self-play. `workbench.learning` trains it."""
