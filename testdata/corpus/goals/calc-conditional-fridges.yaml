format: 3
prompt: Add conditional formatting to the Evening readings (D2:D91) in Documents/fridge-log.xlsx so that any reading greater than 7.5 is shown in the cell style "Bad". It has to keep working when the readings change, and no other column should be affected. Save as xlsx.
file: Documents/fridge-log.xlsx
goals:
  - says: [any reading greater than 7.5 is shown in the cell style "Bad", It has to keep working when the readings change]
    set: June!D2:D91
    to: {shown_fill: done, shown_color: done}
    follows: ["June!D2:D91"]
context:
  - Save as xlsx.
