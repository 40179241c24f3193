"""How a design's cards look: its layout, art, icons and fonts."""
