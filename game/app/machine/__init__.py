"""Shows a machine's run in play, study mode and the editor: its light, its playback and its timeline."""
