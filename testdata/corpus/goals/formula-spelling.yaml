format: 3
prompt: In Documents/costs.xlsx put a formula for the total of the amounts in B7.
file: Documents/costs.xlsx
goals:
  - says: put a formula for the total of the amounts in B7
    set: Sheet!B7
    to: {value: done}
    follows: ["Sheet!B2:B6"]
