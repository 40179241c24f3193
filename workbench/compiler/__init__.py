"""The compiled lane. docs/architecture.md says how its parts fit together."""
