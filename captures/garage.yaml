name: garage
command: [sqlitebrowser, Documents/workshop.db]
files:
  Documents/workshop.db: files/workshop.db
tasks:
  - name: put-up-a-shelf
    prompt: In Documents/workshop.db, add a shelf with the code C1 in the room Garage. Write the changes.
    file: Documents/workshop.db
    goals:
      - {id: add, says: add a shelf with the code C1 in the room Garage, add: shelve, with: {code: C1, room: Garage}}
    context: [Write the changes.]
    steps:
      # Open the Execute SQL tab, click in its editor and run one statement.
      - key: Alt+4
      - {click: [270, 260], in: {title: workshop.db}}
      - type: "INSERT INTO shelves VALUES ('C1', 'Garage');"
      - key: Control+Enter
      - key: Control+s
      - wait_file: Documents/workshop.db
      # The app asks about its SQL tab as it closes, which would stop the chain.
      - key: Control+q
      - wait_window: {title: DB Browser for SQLite}
      - click: {text: Discard, role: push button}
      - wait_gone: {title: workshop.db}
  - name: stock-the-shelf
    after: put-up-a-shelf
    prompt: >-
      In Documents/workshop.db, add the tool Axle stand, bought in 2026, with a quantity of 14, on the shelf that is
      in the garage. Move the cordless drills to that shelf too. Write the changes.
    file: Documents/workshop.db
    goals:
      - id: add
        says: add the tool Axle stand, bought in 2026, with a quantity of 14, on the shelf that is in the garage
        add: tool
        with: {name: Axle stand, shelf: C1, bought: 2026, quantity: 14}
      - {id: move, says: Move the cordless drills to that shelf too, set: "tool[name=Cordless drill]", to: {shelf: C1}}
    context: [Write the changes.]
    steps:
      - key: Alt+4
      - {click: [270, 260], in: {title: workshop.db}}
      - type: "INSERT INTO tools (name, shelf, bought, quantity) VALUES ('Axle stand', 'C1', 2026, 14); "
      - type: "UPDATE tools SET shelf = 'C1' WHERE name = 'Cordless drill';"
      - key: Control+Enter
      - key: Control+s
      - wait_file: Documents/workshop.db
      # The app asks about its SQL tab as it closes, which would stop the chain.
      - key: Control+q
      - wait_window: {title: DB Browser for SQLite}
      - click: {text: Discard, role: push button}
      - wait_gone: {title: workshop.db}
  - name: count-the-garage
    after: stock-the-shelf
    prompt: Going by Documents/workshop.db, what is the total quantity of the tools that are now in the garage?
    answer: "17"
    goals:
      - {id: answer, says: what is the total quantity of the tools that are now in the garage, answer: "17"}
    steps:
      - key: Alt+4
      - {click: [270, 260], in: {title: workshop.db}}
      - type: "SELECT sum(quantity) FROM tools JOIN shelves ON shelf = code WHERE room = 'Garage';"
      - key: Control+Enter
chains:
  - name: fit-out-the-garage
    of: [put-up-a-shelf, stock-the-shelf, count-the-garage]
