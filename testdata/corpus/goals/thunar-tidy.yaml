format: 3
prompt: In the Documents folder, rename untitled.txt to meeting-notes.txt and move invoice-1042.txt into the Invoices folder.
goals:
  - says: rename untitled.txt to meeting-notes.txt
    move: Documents/untitled.txt
    name: meeting-notes.txt
  - says: move invoice-1042.txt into the Invoices folder
    move: Documents/invoice-1042.txt
    into: Documents/Invoices
