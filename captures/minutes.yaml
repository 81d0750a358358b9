name: minutes
command: [mousepad, Documents/agenda.txt]
files:
  Documents/agenda.txt: files/desk/agenda.txt
tasks:
  - name: start-the-minutes
    prompt: Save a copy of Documents/agenda.txt as Documents/minutes.txt.
    goals:
      - id: copy
        says: Save a copy of Documents/agenda.txt as Documents/minutes.txt
        add: file
        with: {path: Documents/minutes.txt}
        from: Documents/agenda.txt
    steps:
      - key: Control+Shift+s
      - wait_window: {title: Save As}
      - key: Control+a
      - type: "minutes.txt\n"
      - wait_gone: {title: Save As}
      - wait_file: Documents/minutes.txt
  - name: note-the-decision
    after: start-the-minutes
    command: [mousepad, Documents/minutes.txt]
    prompt: >-
      In Documents/minutes.txt, add the line "Agreed: 400 pounds" right under the item about the budget, and save it.
    file: Documents/minutes.txt
    goals:
      - id: add
        says: 'add the line "Agreed: 400 pounds" right under the item about the budget'
        add: line
        with: {text: "Agreed: 400 pounds"}
        place: {after: line "- Budget for the spring fair"}
    steps:
      - key: Control+Home
      - key: ArrowDown
      - key: ArrowDown
      - key: ArrowDown
      - key: End
      - type: "\nAgreed: 400 pounds"
      - key: Control+s
      - wait_file: Documents/minutes.txt
  - name: copy-for-the-board
    after: note-the-decision
    prompt: >-
      Make a copy of Documents/minutes.txt as Documents/board.txt, and take the item about the coffee machine out of
      that copy only.
    goals:
      - id: copy
        says: Make a copy of Documents/minutes.txt as Documents/board.txt
        add: file
        with: {path: Documents/board.txt}
        from: Documents/minutes.txt
      - id: remove
        says: take the item about the coffee machine out of that copy only
        file: Documents/board.txt
        remove: line "- New coffee machine"
        # The line is also absent while there is no copy.
        needs: above
    steps:
      - key: Control+Home
      - key: ArrowDown
      - key: ArrowDown
      - key: ArrowDown
      - key: ArrowDown
      - key: ArrowDown
      - key: Shift+ArrowDown
      - key: Delete
      - key: Control+Shift+s
      - wait_window: {title: Save As}
      - key: Control+a
      - type: "board.txt\n"
      - wait_gone: {title: Save As}
      - wait_file: Documents/board.txt
chains:
  - name: write-the-minutes
    of: [start-the-minutes, note-the-decision, copy-for-the-board]
