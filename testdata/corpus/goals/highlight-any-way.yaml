format: 3
prompt: In Documents/stalls.xlsx, highlight the takings that are above 100. Save it.
file: Documents/stalls.xlsx
goals:
  - says: highlight the takings that are above 100
    set: Stalls!B2:B5
    to: {marked: done}
may_change: ["Stalls!B2:B5 fill, color, bold"]
context:
  - Save it.
