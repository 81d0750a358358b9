format: 3
prompt: From all the bookings in Documents/box-office.xlsx, build a pivot table on a new sheet named "Revenue by show". Use Show as the row field, Channel as the column field and the sum of Revenue as the data. Save the workbook as xlsx.
file: Documents/box-office.xlsx
goals:
  - says: a new sheet named "Revenue by show"
    add: sheet
    with: {name: Revenue by show}
    place: any
  - says: [From all the bookings, "Use Show as the row field, Channel as the column field and the sum of Revenue as the data"]
    add: pivot
    with: {source: "Bookings!A1:E141", rows: [Show], columns: [Channel], value: [{field: Revenue, function: sum}]}
    place: {in: sheet "Revenue by show"}
context:
  - Save the workbook as xlsx.
