"""The sizes and units of the network's arithmetic.

A *term* is one word: a row of the weights, a row of the vectors, and an amount. It stands for their product.
"""

WIDTH = 64
ROW_BITS, SOURCE_BITS = 20, 16
AMOUNT_SHIFT = ROW_BITS + SOURCE_BITS
UNIT = 256
"""An amount of 1."""
LEAK, GAIN = 0.125, 2.0
