"""Thin anywidget views. Their JavaScript and CSS are in static/."""
