"""Files read as typed JSON. This mirrors rea's own views, and needs only the standard library."""
