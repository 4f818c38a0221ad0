"""What the game keeps for a user: progress, settings, share codes and drafts from the editor."""
