format: 3
prompt: In Documents/costs.xlsx put a formula in D1 that counts the rows of kind "BRAND X".
file: Documents/costs.xlsx
goals:
  - says: put a formula in D1 that counts the rows of kind "BRAND X"
    set: Sheet!D1
    to: {value: done}
    follows: ["Sheet!A2:A4"]
