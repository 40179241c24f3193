"""Cards as PDF pages, as pictures, and as Tabletop Simulator decks."""
