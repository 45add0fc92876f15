"""The editor of campaigns: their map, their pages and their win rates."""
