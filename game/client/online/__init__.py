"""Playing with friends: hosting, joining, the lobby, and a battle at an online table."""
