format: 3
prompt: In Documents/rain.xlsx, add a column chart of the rainfall for each month, give it a suitable title, and save.
file: Documents/rain.xlsx
goals:
  - says: add a column chart of the rainfall for each month, give it a suitable title
    add: chart
    with: {type: column, title: some, series: [{categories: "Rain!A2:A5", values: "Rain!B2:B5"}]}
