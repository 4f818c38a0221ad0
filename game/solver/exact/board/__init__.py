"""The proof for a level with a board: every win from which no piece can be taken."""
