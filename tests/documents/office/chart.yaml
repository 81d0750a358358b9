format: 2
name: chart
prompt: In Documents/supplies.xlsx, add a column chart of the costs of all four items, and save it as .xlsx.
checks:
  - {id: type, kind: value_equals, file: Documents/supplies.xlsx, pointer: /sheets/0/charts/0/type, value: column}
  - id: costs
    kind: member_count
    file: Documents/supplies.xlsx
    pointer: /sheets/0/charts/0/series
    matching: "[values=supplies!C2:C5]"
    equals: 1
