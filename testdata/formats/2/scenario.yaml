format: 2
name: notes
apps:
  - command: [mousepad, Documents/todo.txt]
services:
  - [python3, -m, http.server, --bind, 127.0.0.1, "8000"]
files:
  Documents/todo.txt: todo.txt
tasks:
  - name: change-the-port
    params:
      host: {like: orchard}
      old: {min: 3000, max: 4999}
      new: {min: 5000, max: 9999}
    files: {Documents/server.ini: server.ini.tera}
    command: [mousepad, Documents/server.ini]
    prompt: In Documents/server.ini, move the server to port {{ new }} and save.
    steps:
      - key: Control+End
      - key: ArrowLeft
      - key: Control+Backspace
      - type: "{{ new }}"
      - key: Control+s
      - wait_file: Documents/server.ini
  - name: port
    prompt: Which port does Documents/todo.txt name?
    answer: 8080
