format: 3
prompt: 'Clean up the archive Documents/handover.zip before I pass it on: take out every .log file, and rename notes-final2.txt to notes.txt. Everything else in it must stay.'
file: Documents/handover.zip
goals:
  - says: take out every .log file
    remove: entry[path~'.*\.log']
    count: 2
  - says: rename notes-final2.txt to notes.txt
    set: entry "notes-final2.txt"
    to: {path: notes.txt}
context:
  - Everything else in it must stay.
