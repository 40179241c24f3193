"""Targets, and the search for the smallest patch that meets them."""
