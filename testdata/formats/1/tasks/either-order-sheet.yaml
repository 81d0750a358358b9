format: 1
name: either-order-sheet
prompt: "Add two rows at the end of Documents/costs.xlsx: \"Window cleaning\" with 45, and \"Printer ink\" with 28."
checks:
  - id: row-4
    description: A4 is "Window cleaning" and B4 is 45.
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: value_equals
    file: Documents/costs.xlsx
    format: xlsx
    pointer: /sheets/[name=Sheet]/cells
    value: {A4: {type: text, value: Window cleaning}, B4: {type: number, value: 45}}
    partial: true
    drafted: vb9ccc6f
  - id: row-5
    description: A5 is "Printer ink" and B5 is 28.
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: value_equals
    file: Documents/costs.xlsx
    format: xlsx
    pointer: /sheets/[name=Sheet]/cells
    value: {A5: {type: text, value: Printer ink}, B5: {type: number, value: 28}}
    partial: true
    drafted: v90363fe
  - id: rest-of-costs-kept
    description: The rest of Documents/costs.xlsx is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/costs.xlsx
    format: xlsx
    pointer: /sheets
    except:
      - "[name=Sheet]/cells/A4"
      - "[name=Sheet]/cells/B4"
      - "[name=Sheet]/cells/A5"
      - "[name=Sheet]/cells/B5"
    expect: ["sha256:7da71a68a0637b0fe87b"]
    drafted: veb402b9
drafted: [row-4, row-5, rest-of-costs-kept]
