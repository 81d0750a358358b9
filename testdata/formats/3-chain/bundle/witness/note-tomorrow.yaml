format: 3
steps:
  - wait_focus: {title: todo.txt - Mousepad}
  - click: [400, 400]
  - key: Control+End
  - type: "2026-11-03\n"
  - key: Control+s
  - wait_file: Documents/todo.txt
about:
  definitions: {add-tomorrow-s-date: "add: line\nwith:\n  text: \"2026-11-03\"\nplace: last"}
  goals: {file: Documents/todo.txt}
