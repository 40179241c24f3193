"""All findings in one list, and any answer as an HTML page."""
