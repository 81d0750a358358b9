name: sqlitebrowser
command: [sqlitebrowser, Documents/workshop.db]
files:
  Documents/workshop.db: files/workshop.db
tasks:
  - name: add-a-tool
    prompt: >-
      In Documents/workshop.db, add a row to the tools table: the name is Tape measure, the shelf is A2, it was bought
      in 2026 and the quantity is 6. Write the changes.
    file: Documents/workshop.db
    goals:
      - says: add a row to the tools table
        add: tool
        with: {name: Tape measure, shelf: A2, bought: 2026, quantity: 6}
    context: [Write the changes.]
    steps:
      # Open the Execute SQL tab, click in its editor and run one statement.
      - key: Alt+4
      - {click: [270, 260], in: {title: workshop.db}}
      - type: "INSERT INTO tools (name, shelf, bought, quantity) VALUES ('Tape measure', 'A2', 2026, 6);"
      - key: Control+Enter
      - key: Control+s
      - wait_file: Documents/workshop.db
  - name: move-a-shelf
    prompt: In the shelves table of Documents/workshop.db, change the room of shelf B1 to Garage. Write the changes.
    file: Documents/workshop.db
    goals:
      - {says: change the room of shelf B1 to Garage, set: "shelve[code=B1]", to: {room: Garage}}
    context: [Write the changes.]
    steps:
      # Browse Data opens on the shelves table. Type over the room in its third row.
      - key: Alt+2
      - {click: [105, 256], in: {title: workshop.db}}
      - type: "Garage\n"
      - key: Control+s
      - wait_file: Documents/workshop.db
