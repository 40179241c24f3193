"""Boards and card faces as SVG, and plotly figures. No widgets."""
