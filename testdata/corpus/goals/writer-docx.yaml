format: 3
prompt: 'In Documents/memo.docx, the spring meeting has moved from Tuesday to Thursday: change that one word. Also make the phrase "your own gloves" bold. Change nothing else, and save it as .docx.'
file: Documents/memo.docx
goals:
  - says: 'the spring meeting has moved from Tuesday to Thursday: change that one word'
    set: paragraph "The spring meeting…"
    to: {text: {replace: Tuesday, by: Thursday}}
  - says: make the phrase "your own gloves" bold
    set: paragraph "Please bring…" words "your own gloves"
    to: {bold: true}
context:
  - Change nothing else, and save it as .docx.
