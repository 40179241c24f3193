"""One game that people watch or play: its recording, forks, replay and saved form."""
