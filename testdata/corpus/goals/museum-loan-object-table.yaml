format: 3
name: museum-loan-object-table
prompt: "In Documents/loan-lights-and-tides.docx the list under \"Objects on loan\" was pasted in as lines separated by semicolons. Replace it with a proper four-column table in the same place, with the first line as a bold header row. Order the objects by insured value, highest first, add a last row with \"Total\" in the first column and the sum in the value column, and right-align the amounts. Then save the document."
file: Documents/loan-lights-and-tides.docx
goals:
  - {says: Replace it, remove: paragraph "Object;Accession…" .. paragraph "Carved figurehead;…"}
  - says: a proper four-column table in the same place
    add: table
    with: {columns: 4, rows: 8, contents: any}
    place: {after: paragraph "The following objects travel…"}
  - {says: with the first line as a bold header row, set: new table A1:D1, to: {value: done, bold: true}}
  - {says: "Order the objects by insured value, highest first", set: new table A2:C7, to: {value: done}}
  - {says: Replace it, set: new table B2, to: {value: {matches: '\s*1952\.240\s*'}}}       # not turned into a number
  - {says: right-align the amounts, set: new table D2:D7, to: {value: {like: done}, align: right}}
  - {says: a last row with "Total" in the first column, set: new table A8, to: {value: {matches: "Total:?"}}}
  - {says: the sum in the value column, set: new table D8, to: {value: {one_of: [{like: done}, {matches: '£ ?29,?800(\.00)?'}]}, align: right}}
may_change: [{polish: edited}]
context:
  - "In Documents/loan-lights-and-tides.docx the list under \"Objects on loan\" was pasted in as lines separated by semicolons."
  - "Then save the document."
