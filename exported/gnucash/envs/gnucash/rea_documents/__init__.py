"""The formats that are written once. A bundle imports this package, and rea runs it in a Python of its own."""
