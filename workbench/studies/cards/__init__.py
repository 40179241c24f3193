"""What each card is worth."""
