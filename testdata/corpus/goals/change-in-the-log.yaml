format: 3
prompt: Add a bookmark called "Tide tables".
file: .local/share/web/places.db
goals:
  - says: Add a bookmark called "Tide tables"
    add: mark
    with: {title: Tide tables}
