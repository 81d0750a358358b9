name: notes
command: [mousepad, Documents/todo.txt]
files:
  Documents/todo.txt: todo.txt
tasks:
  - name: add-item
    params:
      item: [milk, green tea, rice]
    prompt: Add the line "buy {{ item }}" to the end of Documents/todo.txt. Then save it.
    file: Documents/todo.txt
    goals:
      - says: Add the line "buy {{ item }}" to the end
        add: line
        with: {text: "buy {{ item }}"}
        place: last
    context: [Then save it.]
    examples:
      - {expect: fail, remove: line "bread"}
    steps:
      - key: Control+End
      - type: "buy {{ item }}\n"
      - key: Control+s
      - wait_file: Documents/todo.txt
    near_misses:
      first: [{type: "buy {{ item }}\n"}, {key: Control+s}, {wait_file: Documents/todo.txt}]
  - name: port
    prompt: Which port does Documents/todo.txt name?
    answer: 8080
    goals:
      - {says: Which port, answer: 8080}
