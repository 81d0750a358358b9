name: dia
command: [dia, Documents/orders.dia]
files:
  Documents/orders.dia: files/orders.dia
tasks:
  - name: relabel-a-step
    prompt: In the flowchart Documents/orders.dia, change the label "Check stock" to "Check inventory" and save it.
    file: Documents/orders.dia
    goals:
      - says: change the label "Check stock" to "Check inventory"
        set: object[text/composite/string/string="#Check stock#"]
        to: {text/composite/string/string: "#Check inventory#"}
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
      - type: inventory
      - {click: [204, 146], in: {title: orders.dia}}
      - key: Control+s
      - wait_file: Documents/orders.dia
