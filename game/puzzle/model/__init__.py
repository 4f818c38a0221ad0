"""What a level file says, and the player's position. Nothing here traces light."""
