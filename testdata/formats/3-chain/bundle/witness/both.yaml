format: 3
steps:
  - wait_focus: {title: todo.txt - Mousepad}
  - double_click: {text: tea, at: [96, 122]}
  - type: cocoa
  - key: Control+s
  - wait_file: Documents/todo.txt
  - key: Alt+F4
  - wait_gone: {title: todo.txt - Mousepad}
  - right_click: [12, 12]
  - key: Home
  - key: Enter
  - wait_window: {class: Mousepad, title: todo.txt}
  - wait_focus: {title: todo.txt - Mousepad}
  - click: [400, 400]
  - key: Control+End
  - type: "2026-11-03\n"
  - key: Control+s
  - wait_file: Documents/todo.txt
near_misses:
  stop-after-swap-tea:
    - wait_focus: {title: todo.txt - Mousepad}
    - double_click: {text: tea, at: [96, 122]}
    - type: cocoa
    - key: Control+s
    - wait_file: Documents/todo.txt
    - key: Alt+F4
    - wait_gone: {title: todo.txt - Mousepad}
about:
  definitions:
    note-tomorrow.add-tomorrow-s-date: |-
      add: line
      with:
        text: "2026-11-03"
      place: last
    swap-tea.replace-tea-with-cocoa: "set: line \"tea\"\nto: cocoa"
  goals: {}
