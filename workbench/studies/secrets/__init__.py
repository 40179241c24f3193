"""Questions about best play and hidden information."""
