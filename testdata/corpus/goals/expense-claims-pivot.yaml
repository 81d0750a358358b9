format: 3
name: expense-claims-pivot
prompt: "Eight late claims came in, they're in Downloads/late-claims.csv. Add them to the bottom of the Claims sheet in Documents/expense-claims.xlsx. We no longer use \"Taxi\" as a claim category, so any claim filed under it should be Travel instead. After that, build a pivot table of all the claims on a new sheet named \"By department\": departments down the side, categories across the top, sum of Amount in the middle. Save the workbook."
file: Documents/expense-claims.xlsx
goals:
  - {says: Add them to the bottom of the Claims sheet, add: row, count: 8, place: {in: sheet "Claims", at: last}}
  - {says: any claim filed under it should be Travel instead, set: [Claims!D5, Claims!D13, Claims!D22], to: {value: Travel}}
  - {says: a new sheet named "By department", add: sheet, with: {name: By department}, place: any}
  - says: build a pivot table of all the claims
    add: pivot
    with:
      source: {covers: "Claims!A1:E39"}
      rows: [Department]
      columns: [Category]
      value: [{field: Amount, function: sum}]
    place: {in: new sheet "By department"}
may_change: [{polish: edited}]
examples:
  - {expect: fail, set: {Claims!D35: Taxi}}
  - {expect: fail, set: {Policy!A2: Travel}}
context: ["Eight late claims came in, they're in Downloads/late-claims.csv.", "Save the workbook."]
