format: 1
name: notes
command: [mousepad, Documents/todo.txt]
files: {Documents/todo.txt: todo.txt}
dconf: {/org/xfce/mousepad/preferences/view/show-line-numbers: "true"}
setup:
  - {if_window: {title: Tip}, then: [{key: Escape}]}
tasks:
  - name: add-milk
    prompt: Add a line saying "buy milk" to Documents/todo.txt and save it.
    steps:
      - {click: [300, 200], in: {class: Mousepad}}
      - type: "buy milk\n"
      - key: Control+s
      - wait_file: Documents/todo.txt
    near_misses:
      silk: [{key: Control+End}, {type: "buy silk\n"}, {key: Control+s}]
