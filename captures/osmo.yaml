name: osmo
command: [osmo]
files:
  .local/share/osmo/contacts_records.xml: files/contacts_records.xml
# Confirm a contact with no edit, so that the seed is as Osmo writes it.
setup:
  - click: [227, 38]
  - click: [50, 160]
  - key: Control+a
  - type: Alba
  - click: [100, 242]
  - click: [62, 78]
  - wait_window: {title: Edit contact}
  - click: [673, 614]
  - wait_gone: {title: Edit contact}
  - wait_file: .local/share/osmo/contacts_records.xml
  - click: [50, 160]
  - key: Control+a
  - key: Delete
tasks:
  - name: update-the-contacts
    prompt: >-
      Please update my contacts in Osmo. Dora Pellam has a new e-mail address, d.pellam@example.net, which replaces her
      old one. Ewan Thistle has retired, so remove him. Add our new plumber, Hugo Brennick, to the Trades group, with
      555-0177 as his cell phone.
    file: .local/share/osmo/contacts_records.xml
    goals:
      - {says: Dora Pellam has a new e-mail address, set: "record[last_name=Pellam]", to: {email_1: d.pellam@example.net}}
      - {says: so remove him, remove: "record[last_name=Thistle]"}
      - {says: Add our new plumber, add: record, with: {group: Trades, first_name: Hugo, last_name: Brennick, cell_phone_1: 555-0177}, place: any}
    may_change: [record order]
    context: ["Please update my contacts in Osmo."]
    steps:
      # On the Contacts tab, search for Dora and edit the second match.
      - click: [227, 38]
      - click: [50, 160]
      - key: Control+a
      - type: Dora
      - click: [100, 265]
      - click: [62, 78]
      - wait_window: {title: Edit contact}
      - scroll: {at: [280, 400], direction: down, amount: 15}
      - click: [500, 316]
      - key: Control+a
      - type: d.pellam@example.net
      - click: [673, 614]
      - wait_gone: {title: Edit contact}
      # Remove Ewan.
      - click: [50, 160]
      - key: Control+a
      - type: Ewan
      - click: [100, 242]
      - click: [98, 78]
      - wait_window: {title: Question}
      - click: [549, 367]
      - wait_gone: {title: Question}
      # Add Hugo. Osmo saves after each change.
      - click: [25, 78]
      - wait_window: {title: Add contact}
      - type: "Hugo\tBrennick"
      - click: [530, 93]
      - key: End
      - key: Enter
      - scroll: {at: [280, 400], direction: down, amount: 15}
      - click: [500, 238]
      - key: Control+a
      - type: "555-0177"
      - click: [673, 614]
      - wait_gone: {title: Add contact}
      - wait_file: .local/share/osmo/contacts_records.xml
    other_routes:
      overwrite-a-contact:
        - click: [142, 38]
        - click: [227, 38]
        - click: [50, 160]
        - key: Control+a
        - type: Ewan
        - click: [100, 242]
        - click: [62, 78]
        - wait_window: {title: Edit contact}
        - click: [500, 135]
        - key: Control+a
        - type: Hugo
        - click: [500, 177]
        - key: Control+a
        - type: Brennick
        - scroll: {at: [280, 400], direction: down, amount: 15}
        - click: [500, 155]
        - key: Control+a
        - key: Delete
        - click: [500, 238]
        - key: Control+a
        - type: "555-0177"
        - click: [500, 316]
        - key: Control+a
        - key: Delete
        - click: [673, 614]
        - wait_gone: {title: Edit contact}
        - click: [50, 160]
        - key: Control+a
        - type: Dora
        - click: [100, 265]
        - click: [62, 78]
        - wait_window: {title: Edit contact}
        - scroll: {at: [280, 400], direction: down, amount: 15}
        - click: [500, 316]
        - key: Control+a
        - type: d.pellam@example.net
        - click: [673, 614]
        - wait_gone: {title: Edit contact}
        - wait_file: .local/share/osmo/contacts_records.xml
    near_misses:
      home-phone:
        - click: [227, 38]
        - click: [50, 160]
        - key: Control+a
        - type: Dora
        - click: [100, 265]
        - click: [62, 78]
        - wait_window: {title: Edit contact}
        - scroll: {at: [280, 400], direction: down, amount: 15}
        - click: [500, 316]
        - key: Control+a
        - type: d.pellam@example.net
        - click: [673, 614]
        - wait_gone: {title: Edit contact}
        - click: [50, 160]
        - key: Control+a
        - type: Ewan
        - click: [100, 242]
        - click: [98, 78]
        - wait_window: {title: Question}
        - click: [549, 367]
        - wait_gone: {title: Question}
        - click: [25, 78]
        - wait_window: {title: Add contact}
        - type: "Hugo\tBrennick"
        - click: [530, 93]
        - key: End
        - key: Enter
        - scroll: {at: [280, 400], direction: down, amount: 15}
        - click: [500, 155]
        - key: Control+a
        - type: "555-0177"
        - click: [673, 614]
        - wait_gone: {title: Add contact}
