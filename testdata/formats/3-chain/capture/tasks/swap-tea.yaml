format: 3
name: swap-tea
prompt: In Documents/todo.txt, replace tea with cocoa and save.
file: Documents/todo.txt
goals:
  - says: replace tea with cocoa
    set: line "tea"
    to: cocoa
signed: true
