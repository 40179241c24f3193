"""The runtime: Python's collections, built-ins and standard library, the heap, and batches of games.

It is Python that is only ever compiled, by the same translator as a designer's rules. Two things differ: a
function is inlined unless it is `@shared`, and `**named` receives a tuple of pairs instead of a dict.
"""
