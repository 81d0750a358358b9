format: 3
name: store-sales-chart
prompt: "I need something to show the managers on Monday. In Documents/q3-orders.xlsx add a sheet called Summary with a small table giving each store and its total order amount, leaving out cancelled orders, biggest total first. On the same sheet put a column chart of those totals with the title \"Net sales by store\" and no legend. Save the workbook in the same format."
file: Documents/q3-orders.xlsx
goals:
  - {says: add a sheet called Summary, add: sheet, with: {name: Summary}, place: any}
  - says: [each store and its total order amount, "leaving out cancelled orders, biggest total first"]
    set: Summary!A2:B6
    to: {value: done}
  - says: a column chart of those totals with the title "Net sales by store" and no legend
    add: chart
    with: {type: column, title: Net sales by store, legend: none, data: done}
    place: {in: new sheet "Summary"}
may_change: [{polish: edited}, {move: "Summary!A2:B6", place: any}]
examples:
  - {expect: pass, set: {Summary!B1: Total, Summary!B2: 5188}}
  - {expect: fail, set: {Summary!B2: 5000}}
context: ["I need something to show the managers on Monday.", "Save the workbook in the same format."]
