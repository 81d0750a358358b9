# Each instance has a database of its own, which a program makes.
name: records
command: [sqlitebrowser]
tasks:
  - name: reward-the-oldest-member
    params:
      members:
        rows: {min: 6, max: 25}
        columns:
          name: {fake: name}
          city: {fake: city}
          joined: {from: 2012-01-01, to: 2026-06-30}
          points: {min: 0, max: 900}
      first: {expr: 'members | lowest(by="joined")'}
      bonus: {min: 10, max: 95}
    make:
      Documents/club.db:
        from: [files/club.sql.tera]
        run: [sqlite3, -bail, club.db, .read club.sql]
    command: [sqlitebrowser, Documents/club.db]
    prompt: In Documents/club.db, give the member who joined first {{ bonus }} more points. Write the changes.
    file: Documents/club.db
    goals:
      - says: give the member who joined first {{ bonus }} more points
        set: member[id={{ first.position }}]
        to: {points: "{{ first.points + bonus }}"}
    context: [Write the changes.]
    steps:
      - key: Alt+4
      - click: [500, 330]
      - type: "UPDATE members SET points = {{ first.points + bonus }} WHERE name = '{{ first.name | escape_sql }}';"
      - key: Control+Enter
      - key: Control+s
      - wait_file: Documents/club.db
    other_routes:
      by-a-query:
        - key: Alt+4
        - click: [500, 330]
        - type: "UPDATE members SET points = points + {{ bonus }} WHERE joined = (SELECT min(joined) FROM members);"
        - key: Control+Enter
        - key: Control+s
        - wait_file: Documents/club.db
    near_misses:
      everyone:
        - key: Alt+4
        - click: [500, 330]
        - type: "UPDATE members SET points = points + {{ bonus }};"
        - key: Control+Enter
        - key: Control+s
        - wait_file: Documents/club.db
  - name: drop-poor-suppliers
    params:
      suppliers:
        rows: {min: 10, max: 25}
        columns:
          name: {fake: company}
          region: [North, South, East, West]
          rating: {min: 1, max: 9}
      region: [North, South, East, West]
      bar: {min: 3, max: 7}
      poor: {expr: "[it for it in suppliers if it.region == region and it.rating < bar]"}
      has_poor: {require: poor | length > 0}
      has_poor_elsewhere: {require: "[it for it in suppliers if it.rating < bar] | length > poor | length"}
    make:
      Documents/suppliers.db:
        from: [files/suppliers.py]
        params: [suppliers]
        run: [python3, suppliers.py]
    command: [sqlitebrowser, Documents/suppliers.db]
    prompt: >-
      In Documents/suppliers.db, delete every supplier in the region {{ region }} whose rating is below {{ bar }}. Write
      the changes.
    file: Documents/suppliers.db
    goals:
      - says: delete every supplier in the region {{ region }} whose rating is below {{ bar }}
        remove: supplier[region={{ region }}][rating<{{ bar }}]
        count: "{{ poor | length }}"
    context: [Write the changes.]
    steps:
      - key: Alt+4
      - click: [500, 330]
      - type: "DELETE FROM suppliers WHERE id IN ({{ [it.position for it in poor] | join(sep=', ') }});"
      - key: Control+Enter
      - key: Control+s
      - wait_file: Documents/suppliers.db
    other_routes:
      by-a-query:
        - key: Alt+4
        - click: [500, 330]
        - type: "DELETE FROM suppliers WHERE region = '{{ region }}' AND rating < {{ bar }};"
        - key: Control+Enter
        - key: Control+s
        - wait_file: Documents/suppliers.db
    near_misses:
      in-every-region:
        - key: Alt+4
        - click: [500, 330]
        - type: "DELETE FROM suppliers WHERE rating < {{ bar }};"
        - key: Control+Enter
        - key: Control+s
        - wait_file: Documents/suppliers.db
