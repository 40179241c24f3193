"""Sheets as people keep them. A file is a book of grids; a grid holds a table; a game's columns type it."""
