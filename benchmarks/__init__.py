"""Speed, memory and strength, against their targets. docs/performance.md has the method and the figures."""
