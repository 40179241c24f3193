"""Rules + sheets + settings: loading, checking, editing and saving."""
