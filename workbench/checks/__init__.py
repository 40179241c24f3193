"""What `workbench check` verifies of any game."""
