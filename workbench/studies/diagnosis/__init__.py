"""What an edit broke, why, and the smallest other change that fixes it."""
