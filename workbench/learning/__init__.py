"""Training the bot `learned`: self-play on all cores, the optimiser, and measuring its progress."""
