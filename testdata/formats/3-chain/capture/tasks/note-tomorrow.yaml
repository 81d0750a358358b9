format: 3
name: note-tomorrow
prompt: Add tomorrow's date, as YYYY-MM-DD, on a new last line of Documents/todo.txt and save.
file: Documents/todo.txt
goals:
  - says: Add tomorrow's date, as YYYY-MM-DD, on a new last line
    add: line
    with: {text: "2026-11-03"}
    place: last
signed: true
