"""Questions put to a design, answered with simulated games."""
