"""What the battle screens of both rulesets share."""
