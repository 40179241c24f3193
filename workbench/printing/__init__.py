"""Cards as PDF pages and as Tabletop Simulator decks."""
