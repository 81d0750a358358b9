format: 3
prompt: 'Add two rows at the end of Documents/costs.xlsx: "Window cleaning" with 45, and "Printer ink" with 28.'
file: Documents/costs.xlsx
goals:
  - says: '"Window cleaning" with 45'
    add: row
    with: {A: Window cleaning, B: 45}
    place: last
  - says: '"Printer ink" with 28'
    add: row
    with: {A: Printer ink, B: 28}
    place: last
