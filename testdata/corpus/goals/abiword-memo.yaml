format: 3
prompt: In Documents/memo.abw, change the day of the design team's move from Tuesday to Friday, and make the words "before you leave" italic (not the full stop after them). Save the memo.
file: Documents/memo.abw
goals:
  - says: change the day of the design team's move from Tuesday to Friday
    set: p "The design team…"
    to: {text: {replace: Tuesday, by: Friday}}
  - says: make the words "before you leave" italic
    set: p "Please label…" words "before you leave"
    to: {font-style: italic}
may_change: [{named: [history, metadata, xid]}]
context:
  - Save the memo.
