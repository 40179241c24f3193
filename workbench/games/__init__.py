"""The bundled games, one folder each. They import only the kit."""
