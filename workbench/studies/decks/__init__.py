"""Which decks players will build, and how varied they are."""
