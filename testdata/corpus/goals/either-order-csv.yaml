format: 3
prompt: 'Add two rows to Documents/costs.csv: "Window cleaning" with 45, and "Printer ink" with 28.'
file: Documents/costs.csv
goals:
  - says: '"Window cleaning" with 45'
    add: row
    with: {A: Window cleaning, B: 45}
    place: {anywhere_after: row 1}
  - says: '"Printer ink" with 28'
    add: row
    with: {A: Printer ink, B: 28}
    place: {anywhere_after: row 1}
