name: notes
command: [mousepad, Documents/todo.txt]
files:
  Documents/todo.txt: files/todo.txt
tasks:
  - name: add-item
    params:
      item: [milk, green tea, rice, olive oil, lentils, dish soap]
      amount: {min: 5, max: 200, decimals: 2}
    prompt: Add the line "{{ item }} {{ amount }}" to the end of Documents/todo.txt and save.
    wordings:
      - Documents/todo.txt needs one more line at its end, which says "{{ item }} {{ amount }}". Save it then.
    file: Documents/todo.txt
    goals:
      - says: Add the line "{{ item }} {{ amount }}" to the end
        add: line
        with: {text: "{{ item }} {{ amount }}"}
        place: last
    steps:
      - key: Control+End
      - type: "{{ item }} {{ amount }}\n"
      - key: Control+s
      - wait_file: Documents/todo.txt
  # The prompt and the steps spell the date in two ways.
  - name: note-a-visit
    params:
      guest: {csv: files/people.csv}
      day: {from: 2026-01-01, to: 2027-12-31}
    prompt: >-
      {{ guest.name }} comes on {{ day | date(format="%B %-d, %Y") }}. Put a new first line in Documents/todo.txt, with
      that date as YYYY-MM-DD, a space and the name, and save.
    file: Documents/todo.txt
    goals:
      - says: Put a new first line in Documents/todo.txt, with that date as YYYY-MM-DD, a space and the name
        add: line
        with: {text: "{{ day }} {{ guest.name }}"}
        place: first
    context: ["{{ guest.name }} comes on"]
    steps:
      - key: Control+Home
      - type: "{{ day }} {{ guest.name }}\n"
      - key: Control+s
      - wait_file: Documents/todo.txt
  # Each instance has a seed of its own.
  - name: change-the-port
    params:
      host: {like: orchard}
      old: {min: 3000, max: 4999}
      new: {min: 5000, max: 9999}
    files: {Documents/server.ini: files/server.ini.tera}
    command: [mousepad, Documents/server.ini]
    prompt: In Documents/server.ini, move the server to port {{ new }} and save.
    file: Documents/server.ini
    goals:
      - {says: "move the server to port {{ new }}", set: server/port, to: "{{ new }}"}
    steps:
      - key: Control+End
      - key: ArrowLeft
      - key: Control+Backspace
      - type: "{{ new }}"
      - key: Control+s
      - wait_file: Documents/server.ini
  - name: add-up-the-bill
    params:
      buyer: {csv: files/people.csv}
      count: {min: 2, max: 19}
      price: {min: 3, max: 90, decimals: 2}
      total: {expr: count * price, decimals: 2}
    files: {Documents/todo.txt: files/bill.txt.tera}
    prompt: Going by Documents/todo.txt, how much does {{ buyer.name }} owe in all?
    answer: "{{ total }}"
    goals:
      - {says: "how much does {{ buyer.name }} owe in all?", answer: "{{ total }}"}
