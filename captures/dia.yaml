name: dia
command: [dia, Documents/orders.dia]
files:
  Documents/orders.dia: files/orders.dia
tasks:
  - name: relabel-a-step
    prompt: In the flowchart Documents/orders.dia, change the label "Check stock" to "Check inventory" and save it.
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
