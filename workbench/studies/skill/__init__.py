"""What changes as players get better, and what the best of them do."""
