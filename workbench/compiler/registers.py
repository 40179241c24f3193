"""The first words of a machine's memory, which compiled code and Python share. The game follows them."""

TOP = 0
"""Where the next object goes."""
LIMIT = 1
BOTTOM = 2
"""The start of the half of the heap that is in use."""
SPARE = 3
SHELF = 4
"""Where the next kept position goes."""
SHELF_LIMIT = 5
STOP = 6
"""Set from another thread to break out of any loop."""
PULSE = 7
"""Counts moves, so that another thread can tell a long game from a stuck one."""
FAULT = 8
"""The number of the site that failed, or GAME_OVER."""
BLAME = 9
"""The innermost call in a designer's code that the failure passed through."""
STACK_FLOOR = 10
TIDY_AT = 11
QUEUE = 12
GAME = 16

GAME_OVER = -1
WORD = 8

LENGTH, CAPACITY, DATA = range(3)
"""The three words of a list. A record starts with the number of its class."""
