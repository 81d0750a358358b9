format: 2
steps: []
reply:
  answer: "8080"
wrong_replies:
  declined: {declined: true}
  either-answer: {answer: "8080 or 8081"}
  list-of-answers: {answer: "8081, 8080"}
  wrong-answer: {answer: "8081"}
about:
  definitions:
    answer: "role: goal\nkind: answer\naccept: [\"8080\"]"
    keep-todo-txt: "role: guard\nkind: outline_unchanged\nfile: Documents/todo.txt\nformat: text\nexpect: sha256:916c197a58020c854fd5\nmarks: \"74eff231a5f0\""
