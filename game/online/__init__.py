"""Tables on a server, and the guests who play at them. Nothing here needs a window."""
