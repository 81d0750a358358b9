format: 3
name: xarchiver-handover
prompt: "Documents/handover.zip is open in Xarchiver. Before I send it on, please remove debug.log from it and rename notes.txt inside it to README.txt. I also need a copy of contacts.csv (just that file) directly in my Documents/Event folder; it should stay in the archive too."
file: Documents/handover.zip
goals:
  - {says: remove debug.log from it, remove: "entry[path=debug.log]"}
  - {says: rename notes.txt inside it to README.txt, set: "entry[path=notes.txt] path", to: README.txt}
  - {says: a copy of contacts.csv, add: file, with: {path: Documents/Event/contacts.csv}}
may_change: [entry order]
context: ["Documents/handover.zip is open in Xarchiver."]
