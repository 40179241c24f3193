"""Writing a game out as a static site."""
