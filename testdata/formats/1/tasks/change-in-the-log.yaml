format: 1
name: change-in-the-log
prompt: Add a bookmark called "Tide tables".
checks:
  - id: marks-row-tide-tables-added
    description: ".local/share/web/places.db has exactly one marks row with title \"Tide tables\"."
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: row_count
    file: ".local/share/web/places.db"
    format: sqlite
    table: marks
    where: {title: Tide tables}
    equals: 1
    drafted: v9485e0e
  - id: rest-of-places-kept
    description: The rest of .local/share/web/places.db is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: ".local/share/web/places.db"
    format: sqlite
    pointer: /tables
    except: [sqlite_*, "marks/rows/[title=Tide tables]"]
    expect: {marks: {columns: [id, title], rows: [{id: 1, title: News}]}}
    drafted: vba8949f
drafted: [marks-row-tide-tables-added, rest-of-places-kept]
