format: 3
prompt: 'In Documents/supplies.xlsx add a row under Mugs: Staples, Office, 12.75. In the next row put Total in column A and, in column C, a SUM formula over all five costs. Leave the other rows alone and save it as .xlsx.'
file: Documents/supplies.xlsx
goals:
  - says: 'add a row under Mugs: Staples, Office, 12.75'
    set: supplies!A6:C6
    to: [Staples, Office, 12.75]
  - says: In the next row put Total in column A
    set: supplies!A7
    to: Total
  - says: in column C, a SUM formula over all five costs
    set: supplies!C7
    to: {value: done, formula: {contains: SUM}}
    follows: ["supplies!C2:C6"]
context:
  - Leave the other rows alone and save it as .xlsx.
