# Each instance has a text file of its own.
name: lists
command: [mousepad]
tasks:
  - name: strike-the-first-delivery
    params:
      stops:
        rows: {min: 5, max: 20}
        columns:
          day: {from: 2027-03-01, to: 2027-04-30}
          name: {fake: name}
          street: {fake: street}
      first: {expr: 'stops | lowest(by="day")'}
      final: {expr: 'stops | highest(by="day")'}
    files: {Documents/deliveries.txt: files/deliveries.txt.tera}
    command: [mousepad, Documents/deliveries.txt]
    prompt: The earliest delivery in Documents/deliveries.txt has been made. Remove its line, and save.
    file: Documents/deliveries.txt
    goals:
      - says: [The earliest delivery, Remove its line]
        remove: line "{{ first.day }}…"
    steps:
      - key: Control+Home
      - key: "{{ 'ArrowDown' | times(n=first.position) }} Shift+ArrowDown Delete"
      - key: Control+s
      - wait_file: Documents/deliveries.txt
    other_routes:
      from-the-end:
        - key: Control+End
        - key: "{{ 'ArrowUp' | times(n=stops | length - first.position) }} Shift+ArrowUp Control+x"
        - key: Control+s
        - wait_file: Documents/deliveries.txt
    near_misses:
      the-latest:
        - key: Control+Home
        - key: "{{ 'ArrowDown' | times(n=final.position) }} Shift+ArrowDown Delete"
        - key: Control+s
        - wait_file: Documents/deliveries.txt
  - name: change-a-phone-number
    params:
      contacts:
        rows: {min: 5, max: 20}
        columns:
          name: {fake: name}
          company: {fake: company}
          phone: {like: 555-0142}
      contact: {row_of: contacts}
      other: {row_of: contacts}
      phone: {like: 555-0142}
    files: {Documents/contacts.csv: files/contacts.csv.tera}
    command: [mousepad, Documents/contacts.csv]
    prompt: In Documents/contacts.csv, change the phone number of our contact at {{ contact.company }} to {{ phone }}, and save.
    file: Documents/contacts.csv
    goals:
      - says: change the phone number of our contact at {{ contact.company }} to {{ phone }}
        set: C{{ contact.position + 1 }}
        to: "{{ phone }}"
    steps:
      - key: Control+Home
      - key: "{{ 'ArrowDown' | times(n=contact.position) }} End {{ 'Backspace' | times(n=8) }}"
      - type: "{{ phone }}"
      - key: Control+s
      - wait_file: Documents/contacts.csv
    other_routes:
      the-whole-line-in-quotes:
        - key: Control+Home
        - key: "{{ 'ArrowDown' | times(n=contact.position) }} Shift+End"
        - type: '"{{ contact.name }}","{{ contact.company }}","{{ phone }}"'
        - key: Control+s
        - wait_file: Documents/contacts.csv
    near_misses:
      another-contact:
        - key: Control+Home
        - key: "{{ 'ArrowDown' | times(n=other.position) }} End {{ 'Backspace' | times(n=8) }}"
        - type: "{{ phone }}"
        - key: Control+s
        - wait_file: Documents/contacts.csv
