format: 3
prompt: In Documents/stock.gnumeric, change the Marker quantity to 32 and add a row directly under the last item for Scissors with quantity 15 and price 3.4. Save the workbook.
file: Documents/stock.gnumeric
goals:
  - says: change the Marker quantity to 32
    set: Cell[text=25][Col=1]
    to: 32
  - says: add a row directly under the last item for Scissors with quantity 15 and price 3.4
    add: Cell
    count: 3
    with: {Row: 6, Col: [0, 1, 2], text: [Scissors, 15, 3.4]}
may_change: [Sheet MaxRow, Geometry, {named: [selection, meta]}]
context:
  - Save the workbook.
