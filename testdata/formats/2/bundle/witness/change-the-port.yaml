format: 2
steps:
  - wait_focus: {title: server.ini - Mousepad}
  - key: Control+End
  - key: ArrowLeft
  - key: Control+Backspace
  - type: "9950"
  - key: Control+s
  - wait_file: Documents/server.ini
wrong_replies:
  declined: {declined: true}
about:
  definitions:
    keep-server-ini: "role: guard\nkind: outline_unchanged\nfile: Documents/server.ini\nformat: ini\nallow:\n  free: [server/port]\nexpect: sha256:451b414bb2718dd938b0\nmarks: \"451b\""
    keep-todo-txt: "role: guard\nkind: outline_unchanged\nfile: Documents/todo.txt\nformat: text\nexpect: sha256:916c197a58020c854fd5\nmarks: \"74eff231a5f0\""
    port: "role: goal\nkind: outline_has\nfile: Documents/server.ini\nformat: ini\nfind:\n  has: {server/port: {near: 9950, within: 1.0e-7}}"
