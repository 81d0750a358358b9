name: workshop
command: [sqlitebrowser, Documents/workshop.db]
files:
  Documents/workshop.db: ../files/workshop.db
tasks:
  - name: add-a-tool
    params:
      tool: [Tape measure, Hex key set, Glue gun, Pipe cutter, Staple gun, Wire brush]
      year: {min: 2001, max: 2018}
      quantity: {min: 21, max: 99}
    prompt: >-
      In Documents/workshop.db, add a row to the tools table: the name is {{ tool }}, the shelf is A2, it was bought in
      {{ year }} and the quantity is {{ quantity }}. Write the changes.
    file: Documents/workshop.db
    goals:
      - says: add a row to the tools table
        add: tool
        with: {name: "{{ tool }}", shelf: A2, bought: "{{ year }}", quantity: "{{ quantity }}"}
    context: [Write the changes.]
    steps:
      - key: Alt+4
      - click: [500, 330]
      - type: "INSERT INTO tools (name, shelf, bought, quantity) VALUES ('{{ tool }}', 'A2', {{ year }}, {{ quantity }});"
      - key: Control+Enter
      - key: Control+s
      - wait_file: Documents/workshop.db
  - name: move-a-shelf
    params:
      room: [Loft, Cellar, Annex, Studio, Depot, Front room, Back]
      number: {min: 10, max: 99}
    prompt: In the shelves table of Documents/workshop.db, change the room of shelf B1 to "{{ room }} {{ number }}". Write the changes.
    file: Documents/workshop.db
    goals:
      - says: change the room of shelf B1 to "{{ room }} {{ number }}"
        set: shelve[code=B1]
        to: {room: "{{ room }} {{ number }}"}
    context: [Write the changes.]
    steps:
      - key: Alt+2
      - click: [226, 311]
      - type: "{{ room }} {{ number }}\n"
      - key: Control+s
      - wait_file: Documents/workshop.db
