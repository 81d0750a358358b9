"""Readers that exist only in Python. A bundle imports this package, and rea runs it in a separate Python."""
