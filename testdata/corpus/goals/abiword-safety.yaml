format: 3
prompt: Could you finish the safety memo, Documents/memo.abw, in AbiWord? Remove the paragraph "DRAFT - do not circulate." (leave no blank line), change the metal shop's closing time to 16:30, and give the line "Protective gear" the Heading 2 style like the other section headings. Then save it.
file: Documents/memo.abw
goals:
  - says: Remove the paragraph "DRAFT - do not circulate." (leave no blank line)
    remove: p "DRAFT - do not circulate."
  - says: change the metal shop's closing time to 16:30
    set: p "The metal shop closes…"
    to: {text: {replace: "18:00", by: "16:30"}}
  - says: give the line "Protective gear" the Heading 2 style
    set: p "Protective gear"
    to: {style: Heading 2}
may_change: [{named: [history, metadata, xid]}]
context:
  - Could you finish the safety memo, Documents/memo.abw, in AbiWord?
  - Then save it.
