"""What a player may change before a battle: the ring's party, and the lane's machines."""
