# Each instance has a database of its own, and clicks its own cell of a Qt table.
name: members
command: [sqlitebrowser]
tasks:
  - name: move-a-member
    params:
      members: &members
        rows: {min: 6, max: 40}
        columns:
          name: {fake: name}
          city: {fake: city}
          joined: {from: 2012-01-01, to: 2026-06-30}
          points: {min: 0, max: 900}
      member: {row_of: members}
      other: {row_of: members}
      city: {fake: city}
    make: &make
      Documents/club.db:
        from: [files/club.sql.tera]
        run: [sqlite3, -bail, club.db, .read club.sql]
    command: [sqlitebrowser, Documents/club.db]
    prompt: In Documents/club.db, change the city of {{ member.name }} to {{ city }}. Write the changes.
    wordings:
      - "{{ member.name }} has moved to {{ city }}. Bring the members table of Documents/club.db up to date, and write the changes."
    file: Documents/club.db
    goals:
      - says: change the city of {{ member.name }} to {{ city }}
        set: member[id={{ member.position }}]
        to: {city: "{{ city }}"}
    context: [Write the changes.]
    steps:
      - key: Alt+2
      - click: {text: "{{ member.name }}", role: table cell}
      - key: ArrowRight
      - click: [900, 240]
      - key: Control+a
      - type: "{{ city }}"
      - click: {text: Apply, role: push button}
      - key: Control+s
      - wait_file: Documents/club.db
    other_routes:
      by-a-query:
        - key: Alt+4
        - click: [500, 330]
        - type: "UPDATE members SET city = '{{ city | escape_sql }}' WHERE name = '{{ member.name | escape_sql }}';"
        - key: Control+Enter
        - key: Control+s
        - wait_file: Documents/club.db
    near_misses:
      another-member:
        - key: Alt+2
        - click: {text: "{{ other.name }}", role: table cell}
        - key: ArrowRight
        - click: [900, 240]
        - key: Control+a
        - type: "{{ city }}"
        - click: {text: Apply, role: push button}
        - key: Control+s
        - wait_file: Documents/club.db
