"""How a game feels to play: its length, swings, choices and skill."""
