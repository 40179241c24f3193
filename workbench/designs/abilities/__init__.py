"""The language of an `ability` cell: its grammar, reading it, and editing it."""
