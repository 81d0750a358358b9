format: 2
params:
  item: [milk, green tea, rice]
recorded:
  item: rice
prompt: Add the line "buy {{ item }}" to the end of Documents/todo.txt. Then save it.
steps:
  - key: Control+End
  - type: "buy {{ item }}\n"
  - key: Control+s
  - wait_file: Documents/todo.txt
