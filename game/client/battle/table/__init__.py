"""What a table adds to the battle screen: the GM's hand, seats, real dice, chat and pings."""
