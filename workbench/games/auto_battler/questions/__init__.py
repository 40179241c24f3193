"""The author's open questions. Each file extends the last with the rules behind a few settings.

At their defaults, none of them changes the game in rules.py.
"""
