"""`polgate promote`: which records allow an alias to move, and the move."""
