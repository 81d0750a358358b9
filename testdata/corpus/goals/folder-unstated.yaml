format: 3
prompt: Documents/rota.docx is open. Change Monday to Friday and save the result as rota-new.docx, leaving the original as it is.
file: Documents/rota-new.docx
goals:
  - says: save the result as rota-new.docx
    add: file
    with: {name: rota-new.docx}
    from: Documents/rota.docx
  - says: Change Monday to Friday
    set: paragraph "Altos sing on Monday."
    to: Altos sing on Friday.
context:
  - Documents/rota.docx is open.
