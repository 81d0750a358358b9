format: 3
prompt: 'Create Documents/todo.txt with just two lines: "Call the plumber" and "Order paint".'
goals:
  - says: 'Create Documents/todo.txt with just two lines: "Call the plumber" and "Order paint"'
    add: file
    with: {path: Documents/todo.txt, lines: [Call the plumber, Order paint]}
