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
  definitions: {which-port: "answer: 8080"}
  goals: {}
