format: 3
prompt: 'In Documents/library.db, add a book to the books table: Night Ferry by Ines Calloway, year 2023, 2 copies. Leave the other rows alone and write the changes.'
file: Documents/library.db
goals:
  - says: 'add a book to the books table: Night Ferry by Ines Calloway, year 2023, 2 copies'
    add: book
    with: {title: Night Ferry, author: Ines Calloway, year: 2023, copies: 2}
context:
  - Leave the other rows alone and write the changes.
