format: 3
prompt: In Documents/price-list.ods, put the heading Margin in E1. For every product (rows 2 to 81), column E should hold a formula for the margin, which is Price minus Cost, divided by Price. Show the margins as percentages with one decimal place (format 0.0%), then save.
file: Documents/price-list.ods
goals:
  - says: put the heading Margin in E1
    set: Prices!E1
    to: Margin
  - says: column E should hold a formula for the margin
    set: Prices!E2:E81
    to: {value: done}
    follows: ["Prices!C2:D81"]
  - says: Show the margins as percentages with one decimal place
    set: Prices!E2:E81
    to: {number_format: 0.0%}
may_change: ["Prices!E:E width"]
