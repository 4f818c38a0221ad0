"""What a player may do, and what wins."""
