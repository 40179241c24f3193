"""What runs in a visitor's browser, on Pyodide, when they open a published site."""
