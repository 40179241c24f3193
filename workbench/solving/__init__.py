"""Solving small games exactly: sizing a game, building its tree and running CFR."""
