format: 3
name: add-item
prompt: Add the line "buy rice" to the end of Documents/todo.txt. Then save it.
file: Documents/todo.txt
goals:
  - says: Add the line "buy {{ item }}" to the end
    add: line
    with: {text: "buy {{ item }}"}
    place: last
context: [Then save it.]
examples:
  - expect: fail
    remove: line "bread"
signed: true
