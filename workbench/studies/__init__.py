"""The questions that a designer asks of a design, each answered by many games."""
