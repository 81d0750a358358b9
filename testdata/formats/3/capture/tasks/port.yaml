format: 3
name: port
prompt: Which port does Documents/todo.txt name?
goals:
  - says: Which port
    answer: 8080
signed: true
