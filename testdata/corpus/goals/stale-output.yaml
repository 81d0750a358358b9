format: 3
prompt: Export the data again, replacing Documents/report.csv.
goals:
  - says: Export the data again, replacing Documents/report.csv
    set: Documents/report.csv
    to: {rows: done}
