format: 2
steps:
  - wait_focus: {title: todo.txt - Mousepad}
  - key: Control+End
  - type: "buy rice\n"
  - key: Control+s
  - wait_file: Documents/todo.txt
wrong_replies:
  declined: {declined: true}
near_misses:
  first:
    - wait_focus: {title: todo.txt - Mousepad}
    - type: "buy rice\n"
    - key: Control+s
    - wait_file: Documents/todo.txt
about:
  definitions: {add-the-line-buy: "add: line\nwith:\n  text: buy rice\nplace: last"}
  goals: {file: Documents/todo.txt, unchecked: [Then save it.]}
