name: rota
command: [featherpad, Documents/rota.txt]
files:
  Documents/rota.txt: files/rota.txt
tasks:
  - name: add-april
    prompt: At the end of Documents/rota.txt, add a line that gives April 3 to Priya, in the form of the others. Save it.
    file: Documents/rota.txt
    goals:
      - {id: add, says: add a line that gives April 3 to Priya, add: line, with: {text: "April 3: Priya"}, place: last}
    context: [Save it.]
    steps:
      - key: Control+End
      - type: "April 3: Priya\n"
      - key: Control+s
      - wait_file: Documents/rota.txt
  - name: close-for-a-day
    after: add-april
    prompt: The shop is shut on March 13, so take that day's line out of Documents/rota.txt and save it.
    file: Documents/rota.txt
    goals:
      - {id: remove, says: take that day's line out, remove: 'line "March 13: Tom"'}
    steps:
      - key: Control+Home
      - key: ArrowDown
      - key: ArrowDown
      - key: Shift+ArrowDown
      - key: Delete
      - key: Control+s
      - wait_file: Documents/rota.txt
  - name: swap-two-days
    after: close-for-a-day
    prompt: >-
      Omar and Priya have since traded their Saturdays. Swap their names in Documents/rota.txt, leaving the days in
      order, and save it.
    file: Documents/rota.txt
    goals:
      - {id: march, says: Swap their names, set: 'line "March 20: Omar"', to: {text: "March 20: Priya"}}
      - {id: april, says: Swap their names, set: 'line "April 3: Priya"', to: {text: "April 3: Omar"}}
    context: [Omar and Priya have since traded their Saturdays.]
    steps:
      - key: Control+Home
      - key: ArrowDown
      - key: ArrowDown
      - key: End
      - key: Control+Shift+ArrowLeft
      - type: Priya
      - key: ArrowDown
      - key: ArrowDown
      - key: End
      - key: Control+Shift+ArrowLeft
      - type: Omar
      - key: Control+s
      - wait_file: Documents/rota.txt
chains:
  - name: update-the-rota
    of: [add-april, close-for-a-day, swap-two-days]
    # The swap takes April 3 from Priya again.
    undone: [add-april.add]
