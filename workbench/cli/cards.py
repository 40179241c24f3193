"""`workbench cards`."""

from workbench.cli.options import Commands


def add_to(commands: Commands) -> None:
    pass
