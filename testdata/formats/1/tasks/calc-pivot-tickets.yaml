format: 1
name: calc-pivot-tickets
prompt: From all the bookings in Documents/box-office.xlsx, build a pivot table on a new sheet named "Revenue by show". Use Show as the row field, Channel as the column field and the sum of Revenue as the data. Save the workbook as xlsx.
checks:
  - id: sheet-revenue-by-show
    description: There is exactly one sheet named "Revenue by show".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: member_count
    file: Documents/box-office.xlsx
    format: xlsx
    pointer: /sheets
    matching: "[name=Revenue by show]"
    equals: 1
    drafted: v3a414ab
  - id: cells
    description: A1 is "Sum - Revenue", B1 is "Channel", A2 is "Show", B2 is "Box office", C2 is "Phone", D2 is "Web", E2 is "Total Result", A3 is "Glass Harbour" and 29 more are as in the demonstration.
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: value_equals
    file: Documents/box-office.xlsx
    format: xlsx
    pointer: /sheets/[name=Revenue by show]/cells
    value:
      A1: {type: text, value: Sum - Revenue}
      B1: {type: text, value: Channel}
      A2: {type: text, value: Show}
      B2: {type: text, value: Box office}
      C2: {type: text, value: Phone}
      D2: {type: text, value: Web}
      E2: {type: text, value: Total Result}
      A3: {type: text, value: Glass Harbour}
      B3: {type: number, value: 1090}
      C3: {type: number, value: 1827.5}
      D3: {type: number, value: 595}
      E3: {type: number, value: 3512.5}
      A4: {type: text, value: Night Ferry}
      B4: {type: number, value: 924.5}
      C4: {type: number, value: 469}
      D4: {type: number, value: 695}
      E4: {type: number, value: 2088.5}
      A5: {type: text, value: Paper Kings}
      B5: {type: number, value: 548}
      C5: {type: number, value: 780.5}
      D5: {type: number, value: 599.5}
      E5: {type: number, value: 1928}
      A6: {type: text, value: The Orchard}
      B6: {type: number, value: 1044}
      C6: {type: number, value: 1123}
      D6: {type: number, value: 377.5}
      E6: {type: number, value: 2544.5}
      A7: {type: text, value: Winter Song}
      B7: {type: number, value: 1022}
      C7: {type: number, value: 756.5}
      D7: {type: number, value: 895}
      E7: {type: number, value: 2673.5}
      A8: {type: text, value: Total Result}
      B8: {type: number, value: 4628.5}
      C8: {type: number, value: 4956.5}
      D8: {type: number, value: 3162}
      E8: {type: number, value: 12747}
    tolerance: 1.0e-6
    partial: true
    drafted: ve388321
drafted: [sheet-revenue-by-show, cells]
