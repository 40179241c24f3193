"""The language of rulebooks: reading one, and the cards that go with it, into a game."""
