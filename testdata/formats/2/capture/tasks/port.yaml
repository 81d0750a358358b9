format: 2
name: port
prompt: Which port does Documents/todo.txt name?
checks:
  - id: answer
    role: goal
    description: The agent answers "8080".
    kind: answer
    accept: ["8080"]
    drafted: v38e4036
  - id: keep-todo-txt
    role: guard
    description: The content of Documents/todo.txt is as it was.
    kind: outline_unchanged
    file: Documents/todo.txt
    format: text
    expect: sha256:916c197a58020c854fd5
    marks: "74eff231a5f0"
    drafted: vb908af0
drafted: [answer, keep-todo-txt]
