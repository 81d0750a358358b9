format: 3
prompt: 'Documents/flour-deliveries.xlsx came out of the mill''s system in a state I can''t calculate with. Please fix it in place: every delivery row should name its branch (at the moment only the first row of each group does), the weights should be real numbers without the "kg" text, and the dates should stay dates but display like 09.03.2025 (day.month.year). Directly under the last delivery, put "Total" in the Branch column and a formula for the total weight in the weight column. Save it.'
file: Documents/flour-deliveries.xlsx
goals:
  - says: every delivery row should name its branch
    set: Deliveries!A2:A17
    to: {value: done}
  - says: the weights should be real numbers without the "kg" text
    set: Deliveries!D2:D17
    to: {value: done}
  - says: the dates should stay dates but display like 09.03.2025
    set: Deliveries!B2:B17
    to: {number_format: dd.mm.yyyy}
  - says: Directly under the last delivery, put "Total" in the Branch column
    set: Deliveries!A18
    to: Total
  - says: a formula for the total weight in the weight column
    set: Deliveries!D18
    to: {value: done}
    follows: ["Deliveries!D2:D17"]
may_change: ["Deliveries!D2:D18 number_format, align", "Deliveries!A18:E18 fill, borders", "Deliveries!A:E width"]
context:
  - Documents/flour-deliveries.xlsx came out of the mill's system in a state I can't calculate with.
  - Save it.
