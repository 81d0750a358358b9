format: 3
prompt: In Documents/shed.xlsx, fill D2:D4 with formulas for count times price, and save.
file: Documents/shed.xlsx
goals:
  - says: fill D2:D4 with formulas for count times price
    set: Shed!D2:D4
    to: {value: done}
    follows: ["Shed!B2:C4"]
