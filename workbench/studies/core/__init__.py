"""What every study shares: its base class, its runner, its measures and its result."""
