format: 3
name: errands
today: 2026-11-02
timezone: Europe/Berlin
screen: 800x600
command: [mousepad, Documents/todo.txt]
files: {Documents/todo.txt: todo.txt}
tasks:
  - name: swap-tea
    prompt: In Documents/todo.txt, replace tea with cocoa and save.
    file: Documents/todo.txt
    goals: [{says: replace tea with cocoa, set: line "tea", to: cocoa}]
    steps: [{double_click: {text: tea}}, {type: cocoa}, {key: Control+s}, {wait_file: Documents/todo.txt}]
  - name: note-tomorrow
    after: swap-tea
    prompt: Add tomorrow's date, as YYYY-MM-DD, on a new last line of Documents/todo.txt and save.
    file: Documents/todo.txt
    goals: [{says: "Add tomorrow's date, as YYYY-MM-DD, on a new last line", add: line, with: {text: "2026-11-03"}, place: last}]
    steps: [{click: [400, 400]}, {key: Control+End}, {type: "2026-11-03\n"}, {key: Control+s}, {wait_file: Documents/todo.txt}]
chains:
  - {name: both, of: [swap-tea, note-tomorrow]}
