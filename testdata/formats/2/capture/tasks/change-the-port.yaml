format: 2
name: change-the-port
prompt: In Documents/server.ini, move the server to port 9950 and save.
checks:
  - id: port
    role: goal
    description: "In Documents/server.ini, server/port: 3344 → 9950."
    why: The prompt gives "9950".
    kind: outline_has
    file: Documents/server.ini
    format: ini
    find: {has: {server/port: {near: 9950, within: 1.0e-7}}}
    drafted: v794a245
  - id: keep-server-ini
    role: guard
    description: All else in Documents/server.ini is as it was.
    kind: outline_unchanged
    file: Documents/server.ini
    format: ini
    allow: {free: [server/port]}
    expect: sha256:451b414bb2718dd938b0
    marks: "451b"
    drafted: v79c3be9
  - id: keep-todo-txt
    role: guard
    description: The content of Documents/todo.txt is as it was.
    kind: outline_unchanged
    file: Documents/todo.txt
    format: text
    expect: sha256:916c197a58020c854fd5
    marks: "74eff231a5f0"
    drafted: vb908af0
drafted: [port, keep-server-ini, keep-todo-txt]
