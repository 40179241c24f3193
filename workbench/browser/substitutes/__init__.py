"""Pyodide's core has no compiled libraries. A published site gets these modules in place of those that need one."""
