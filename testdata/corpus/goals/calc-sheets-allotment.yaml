format: 3
prompt: Tidy the tabs in Documents/allotment.ods. Rename Sheet1 to "Plots" and Sheet2 to "Expenses", move Overview to the front, and add a copy of Plots named "Plots 2027" as the last sheet. The order should end up as Overview, Plots, Expenses, Plots 2027. Save it.
file: Documents/allotment.ods
goals:
  - says: Rename Sheet1 to "Plots"
    set: sheet "Sheet1"
    to: {name: Plots}
  - says: Sheet2 to "Expenses"
    set: sheet "Sheet2"
    to: {name: Expenses}
  - says: add a copy of Plots named "Plots 2027" as the last sheet
    add: sheet
    with: {name: Plots 2027}
    place: last
  - says: [move Overview to the front, "The order should end up as Overview, Plots, Expenses, Plots 2027"]
    order: sheet
    as: [Overview, Plots, Expenses, Plots 2027]
context:
  - Tidy the tabs in Documents/allotment.ods.
  - Save it.
