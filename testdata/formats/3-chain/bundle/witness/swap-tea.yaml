format: 3
steps:
  - wait_focus: {title: todo.txt - Mousepad}
  - double_click: {text: tea, at: [96, 122]}
  - type: cocoa
  - key: Control+s
  - wait_file: Documents/todo.txt
about:
  definitions: {replace-tea-with-cocoa: "set: line \"tea\"\nto: cocoa"}
  goals: {file: Documents/todo.txt}
