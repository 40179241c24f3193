"""What a playtester is shown. Nothing here trusts its page, or tells it a seed, a path or a secret of another seat."""
