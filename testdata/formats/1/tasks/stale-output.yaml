format: 1
name: stale-output
prompt: Export the data again, replacing Documents/report.csv.
checks:
  - id: row-power-added
    description: Documents/report.csv has exactly one row with column 1 "Power" and column 2 61.
    why: "Goal: the demonstration changed this, and it does not look like the app's own doing."
    kind: member_count
    file: Documents/report.csv
    format: csv
    pointer: /rows
    matching: "[0=Power][1=61]"
    equals: 1
    drafted: vee108a9
  - id: row-water-added
    description: Documents/report.csv has exactly one row with column 1 "Water" and column 2 18.
    why: "Goal: the demonstration changed this, and it does not look like the app's own doing."
    kind: member_count
    file: Documents/report.csv
    format: csv
    pointer: /rows
    matching: "[0=Water][1=18]"
    equals: 1
    drafted: v9a74d0c
  - id: rest-of-report-kept
    description: The rest of Documents/report.csv is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/report.csv
    format: csv
    pointer: /rows
    except: ["[0=Power][1=61]", "[0=Water][1=18]"]
    expect: [[item, amount], [Rent, "900"]]
    drafted: v3046385
  - id: data-txt-kept
    description: Documents/data.txt is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/data.txt
    format: text
    pointer: /lines
    except: ["[=]"]
    expect: ["Rent,900", "Power,61", "Water,18"]
    drafted: ve4c74c2
drafted: [row-power-added, row-water-added, rest-of-report-kept, data-txt-kept]
