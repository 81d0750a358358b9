name: xarchiver
command: [xarchiver, Documents/handover.zip]
files:
  Documents/Event/venue.txt: files/venue.txt
  Documents/handover.zip: files/handover.zip
extra_packages: [zip, unzip]
tasks:
  - name: prepare-the-handover
    prompt: >-
      Documents/handover.zip is open in Xarchiver. Before I send it on, please remove debug.log from it and rename
      notes.txt inside it to README.txt. I also need a copy of contacts.csv (just that file) directly in my
      Documents/Event folder; it should stay in the archive too.
    file: Documents/handover.zip
    goals:
      - {says: remove debug.log from it, remove: "entry[path=debug.log]"}
      - {says: rename notes.txt inside it to README.txt, set: "entry[path=notes.txt] path", to: README.txt}
      - {says: a copy of contacts.csv, add: file, with: {path: Documents/Event/contacts.csv}}
    may_change: [entry order]
    context: ["Documents/handover.zip is open in Xarchiver."]
    steps:
      # Extract contacts.csv.
      - click: [610, 420]
      - key: Control+e
      - wait_window: {title: Extract files}
      - click: [600, 216]
      - key: Control+a
      - type: "/home/user/Documents/Event\n"
      - wait_gone: {title: Extract files}
      # Delete debug.log, and confirm.
      - click: [610, 444]
      - key: Delete
      - click: [768, 478]
      - wait_file: Documents/handover.zip
      # Rename notes.txt, which has moved up a row.
      - right_click: [600, 444]
      - click: [660, 694]
      - key: Control+a
      - type: "README.txt\n"
      - wait_file: Documents/handover.zip
    other_routes:
      context-menu:
        - right_click: [600, 444]
        - click: [656, 669]
        - click: [768, 478]
        - wait_file: Documents/handover.zip
        - key: Control+e
        - wait_window: {title: Extract files}
        - click: [537, 362]
        - click: [680, 362]
        - key: Control+a
        - type: contacts.csv
        - click: [600, 216]
        - key: Control+a
        - type: "/home/user/Documents/Event\n"
        - wait_gone: {title: Extract files}
        - right_click: [600, 444]
        - click: [660, 694]
        - key: Control+a
        - type: "README.txt\n"
        - wait_file: Documents/handover.zip
    near_misses:
      wrong-folder:
        - click: [610, 420]
        - key: Control+e
        - wait_window: {title: Extract files}
        - click: [600, 216]
        - key: Control+a
        - type: "/home/user/Documents\n"
        - wait_gone: {title: Extract files}
        - click: [610, 444]
        - key: Delete
        - click: [768, 478]
        - wait_file: Documents/handover.zip
        - right_click: [600, 444]
        - click: [660, 694]
        - key: Control+a
        - type: "README.txt\n"
        - wait_file: Documents/handover.zip
