"""What both rulesets share: the battle state machine, dice, events, odds and errors."""
