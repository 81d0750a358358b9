name: dispatch
command: [dia, Documents/orders.dia]
files:
  Documents/orders.dia: files/orders.dia
tasks:
  - name: relabel-the-check
    prompt: In the flowchart Documents/orders.dia, change the label "Check stock" to "Check payment" and save it.
    file: Documents/orders.dia
    goals:
      - id: label
        says: change the label "Check stock" to "Check payment"
        set: object[text/composite/string/string="#Check stock#"]
        to: {text/composite/string/string: "#Check payment#"}
    # Every save writes out the diagram's default settings, and adds an empty layer.
    may_change: [{as_done: diagramdata}, {as_done: layer}]
    steps:
      # Select the second box and edit its text. A click on the empty canvas ends the edit.
      - {click: [274, 266], in: {title: orders.dia}}
      - key: F2
      - key: End
      - key: Backspace
      - key: Backspace
      - key: Backspace
      - key: Backspace
      - key: Backspace
      - type: payment
      - {click: [204, 146], in: {title: orders.dia}}
      - key: Control+s
      - wait_file: Documents/orders.dia
  - name: relabel-the-packing
    after: relabel-the-check
    prompt: In the flowchart Documents/orders.dia, change the label "Pack items" to "Pack and weigh" and save it.
    file: Documents/orders.dia
    goals:
      - id: label
        says: change the label "Pack items" to "Pack and weigh"
        set: object[text/composite/string/string="#Pack items#"]
        to: {text/composite/string/string: "#Pack and weigh#"}
    may_change: [{as_done: diagramdata}, {as_done: layer}]
    steps:
      - {click: [274, 346], in: {title: orders.dia}}
      - key: F2
      - key: End
      - key: Backspace
      - key: Backspace
      - key: Backspace
      - key: Backspace
      - key: Backspace
      - type: and weigh
      - {click: [204, 146], in: {title: orders.dia}}
      - key: Control+s
      - wait_file: Documents/orders.dia
  - name: match-the-list
    after: relabel-the-packing
    files: {Documents/order-steps.txt: files/order-steps.txt}
    apps:
      - command: [mousepad, Documents/order-steps.txt]
      - {command: [dia, Documents/orders.dia], start: demand}
    prompt: >-
      Correct the steps in Documents/order-steps.txt so that they read as the flowchart Documents/orders.dia now does,
      and save it. Alt+F1 opens the menu of apps.
    file: Documents/order-steps.txt
    goals:
      - {id: second, says: Correct the steps, set: line "2. Check stock", to: {text: 2. Check payment}}
      - {id: third, says: Correct the steps, set: line "3. Pack items", to: {text: 3. Pack and weigh}}
    context: [Alt+F1 opens the menu of apps.]
    steps:
      - key: Control+Home
      - key: ArrowDown
      - key: ArrowDown
      - key: End
      - key: Control+Backspace
      - type: payment
      - key: ArrowDown
      - key: End
      - key: Control+Backspace
      - type: and weigh
      - key: Control+s
      - wait_file: Documents/order-steps.txt
chains:
  - name: revise-the-process
    of: [relabel-the-check, relabel-the-packing, match-the-list]
