name: zim
command: [zim, --standalone, /home/user/Notes]
files:
  Notes: files/allotment-notes
tasks:
  - name: update-the-notebook
    prompt: >-
      In my Allotment notebook in Zim (the Notes folder), tick off "Order seed potatoes" on the Jobs page as done.
      Rename the Suppliers page to "Stockists", heading included, and make sure the links to it from other pages still
      work. Also add a sub-page called "Greenhouse" under Beds, with the line "Sow tomatoes in March." on it.
    goals:
      - {says: tick off "Order seed potatoes", file: Notes/Jobs.txt, set: 'line "[ ] Order seed potatoes"', to: {text: "[*] Order seed potatoes"}}
      - {says: Rename the Suppliers page, move: Notes/Suppliers.txt, into: Notes, name: Stockists.txt}
      - {says: heading included, file: Notes/Suppliers.txt, set: line "====== Suppliers ======", to: {text: "====== Stockists ======"}}
      - says: the links to it from other pages still work
        file: Notes/Beds.txt
        set: 'line "South bed…"'
        to: {text: {matches: 'South bed: potatoes from \[\[:?Stockists(\|[^]]+)?\]\]\.'}}
      - says: the links to it from other pages still work
        file: Notes/Home.txt
        set: 'line "* Where to buy…"'
        to: {text: {matches: '\* Where to buy: \[\[:?Stockists(\|[^]]+)?\]\] ?'}}
      - {says: a sub-page called "Greenhouse" under Beds, add: folder, with: {path: Notes/Beds}}
      - says: with the line "Sow tomatoes in March."
        add: file
        with: {path: Notes/Beds/Greenhouse.txt, text: {matches: '(?s)(.*\n)? *Sow tomatoes in March\. *(\n.*)?'}}
    may_change:
      - Notes/.zim
      - .local/share/Trash
      - Notes/Suppliers.txt line "Creation-Date…" text
    steps:
      # Tick the item on the Jobs page.
      - key: Control+j
      - wait_window: {title: Jump}
      - type: ":Jobs\n"
      - wait_gone: {title: Jump}
      - key: Control+Home
      - key: ArrowDown
      - key: ArrowDown
      - key: ArrowDown
      - key: End
      - key: F12
      - key: Control+s
      # Rename Suppliers. Zim updates its heading and the links to it.
      - key: Control+j
      - wait_window: {title: Jump}
      - type: ":Suppliers\n"
      - wait_gone: {title: Jump}
      - key: F2
      - wait_window: {title: Rename}
      - key: Control+a
      - type: Stockists
      - key: Alt+o
      - wait_gone: {title: Rename}
      # Add the sub-page.
      - key: Control+j
      - wait_window: {title: Jump}
      - type: ":Beds\n"
      - wait_gone: {title: Jump}
      - key: Control+Shift+n
      - wait_window: {title: New}
      - type: "Greenhouse\n"
      - wait_gone: {title: New}
      - type: Sow tomatoes in March.
      - key: Control+s
      - wait_file: Notes/Beds/Greenhouse.txt
    other_routes:
      jump-to-create:
        - key: Control+j
        - wait_window: {title: Jump}
        - type: ":Beds:Greenhouse\n"
        - wait_gone: {title: Jump}
        - key: Control+Home
        - key: ArrowDown
        - key: Home
        - key: Control+Shift+End
        - type: "Sow tomatoes in March.\n"
        - key: Control+s
        - key: Control+j
        - wait_window: {title: Jump}
        - type: ":Suppliers\n"
        - wait_gone: {title: Jump}
        - key: F2
        - wait_window: {title: Rename}
        - key: Control+a
        - type: Stockists
        - key: Alt+o
        - wait_gone: {title: Rename}
        - key: Control+j
        - wait_window: {title: Jump}
        - type: ":Jobs\n"
        - wait_gone: {title: Jump}
        - click: [560, 388]
        - key: Control+s
        - wait_file: Notes/Jobs.txt
    near_misses:
      links-not-updated:
        - key: Control+j
        - wait_window: {title: Jump}
        - type: ":Jobs\n"
        - wait_gone: {title: Jump}
        - key: Control+Home
        - key: ArrowDown
        - key: ArrowDown
        - key: ArrowDown
        - key: End
        - key: F12
        - key: Control+s
        - key: Control+j
        - wait_window: {title: Jump}
        - type: ":Suppliers\n"
        - wait_gone: {title: Jump}
        - key: F2
        - wait_window: {title: Rename}
        - key: Control+a
        - type: Stockists
        - click: [521, 465]
        - key: Alt+o
        - wait_gone: {title: Rename}
        - key: Control+j
        - wait_window: {title: Jump}
        - type: ":Beds\n"
        - wait_gone: {title: Jump}
        - key: Control+Shift+n
        - wait_window: {title: New}
        - type: "Greenhouse\n"
        - wait_gone: {title: New}
        - type: Sow tomatoes in March.
        - key: Control+s
