format: 1
steps:
  - wait_focus: {title: todo.txt - Mousepad}
  - click: [300, 200]
    in: {class: Mousepad}
  - type: "buy milk\n"
  - key: Control+s
  - wait_file: Documents/todo.txt
near_misses:
  auto.mistyped-1:
    - wait_focus: {title: todo.txt - Mousepad}
    - {click: [300, 200], in: {class: Mousepad}}
    - type: "buy mikl\n"
    - key: Control+s
    - wait_file: Documents/todo.txt
  silk:
    - wait_focus: {title: todo.txt - Mousepad}
    - key: Control+End
    - type: "buy silk\n"
    - key: Control+s
    - wait_file: Documents/todo.txt
