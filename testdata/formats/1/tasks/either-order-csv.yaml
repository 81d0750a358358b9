format: 1
name: either-order-csv
prompt: "Add two rows to Documents/costs.csv: \"Window cleaning\" with 45, and \"Printer ink\" with 28."
checks:
  - id: row-window-cleaning-added
    description: Documents/costs.csv has exactly one row with column 1 "Window cleaning" and column 2 45.
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: member_count
    file: Documents/costs.csv
    format: csv
    pointer: /rows
    matching: "[0=Window cleaning][1=45]"
    equals: 1
    drafted: v6ad46a5
  - id: row-printer-ink-added
    description: Documents/costs.csv has exactly one row with column 1 "Printer ink" and column 2 28.
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: member_count
    file: Documents/costs.csv
    format: csv
    pointer: /rows
    matching: "[0=Printer ink][1=28]"
    equals: 1
    drafted: ve3f402e
  - id: rest-of-costs-kept
    description: The rest of Documents/costs.csv is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/costs.csv
    format: csv
    pointer: /rows
    except: ["[0=Window cleaning][1=45]", "[0=Printer ink][1=28]"]
    expect: [[item, amount], [Rent, "900"], [Power, "61"]]
    drafted: v447ddf6
drafted: [row-window-cleaning-added, row-printer-ink-added, rest-of-costs-kept]
