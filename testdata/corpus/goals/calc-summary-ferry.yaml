format: 3
prompt: The harbour board wants to know how each route did. In Documents/ferry-june.xlsx add a sheet called Summary with the headings Route, Passengers and Takings in A1:C1 and one row per route below, in alphabetical order, with no grand total. The figures should be formulas on the Sailings data, and cancelled sailings must not count, as those tickets were refunded. On the same sheet add a column chart of the passengers per route only, titled "Passengers by route". Save the workbook.
file: Documents/ferry-june.xlsx
goals:
  - says: add a sheet called Summary
    add: sheet
    with: {name: Summary}
    place: any
  - says: with the headings Route, Passengers and Takings in A1:C1
    set: Summary!A1:C1
    to: [Route, Passengers, Takings]
  - says: one row per route below, in alphabetical order, with no grand total
    set: Summary!A2:A6
    to: [Brennick, Calf Sound, Holm Point, Skerrow, Tolvay]
  - says: The figures should be formulas on the Sailings data, and cancelled sailings must not count
    set: Summary!B2:C6
    to: {value: done}
    follows: ["Sailings!B2:B43", "Sailings!D2:F43"]
  - says: add a column chart of the passengers per route only, titled "Passengers by route"
    add: chart
    with: {type: column, title: Passengers by route, series: [{categories: "Summary!A2:A6", values: "Summary!B2:B6"}]}
    place: {in: sheet "Summary"}
context:
  - The harbour board wants to know how each route did.
  - Save the workbook.
