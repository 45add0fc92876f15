"""The editor of CAST campaigns."""
