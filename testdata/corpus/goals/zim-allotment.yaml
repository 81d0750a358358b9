format: 3
name: zim-allotment
prompt: "In my Allotment notebook in Zim (the Notes folder), tick off \"Order seed potatoes\" on the Jobs page as done. Rename the Suppliers page to \"Stockists\", heading included, and make sure the links to it from other pages still work. Also add a sub-page called \"Greenhouse\" under Beds, with the line \"Sow tomatoes in March.\" on it."
goals:
  - {says: tick off "Order seed potatoes", file: Notes/Jobs.txt, set: 'line "[ ] Order seed potatoes"', to: {text: "[*] Order seed potatoes"}}
  - {says: Rename the Suppliers page, move: Notes/Suppliers.txt, into: Notes, name: Stockists.txt}
  - {says: heading included, file: Notes/Suppliers.txt, set: line "====== Suppliers ======", to: {text: "====== Stockists ======"}}
  - says: the links to it from other pages still work
    file: Notes/Beds.txt
    set: 'line "South bed…"'
    to: {text: {matches: 'South bed: potatoes from \[\[:?Stockists(\|[^]]+)?\]\]\.'}}
  - says: the links to it from other pages still work
    file: Notes/Home.txt
    set: 'line "* Where to buy…"'
    to: {text: {matches: '\* Where to buy: \[\[:?Stockists(\|[^]]+)?\]\] ?'}}
  - {says: a sub-page called "Greenhouse" under Beds, add: folder, with: {path: Notes/Beds}}
  - says: with the line "Sow tomatoes in March."
    add: file
    with: {path: Notes/Beds/Greenhouse.txt, text: {matches: '(?s)(.*\n)? *Sow tomatoes in March\. *(\n.*)?'}}
may_change:
  - Notes/.zim
  - .local/share/Trash
  - Notes/Suppliers.txt line "Creation-Date…" text
context: []
