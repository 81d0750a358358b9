format: 1
name: gnumeric-stock
prompt: In Documents/stock.gnumeric, change the Marker quantity to 32 and add a row directly under the last item for Scissors with quantity 15 and price 3.4. Save the workbook.
checks:
  - id: cell-text
    description: The text of a cell of the sheet "Stock" is 32.
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: value_equals
    file: Documents/stock.gnumeric
    format: xml
    pointer: /root/children/[name=gnm:Sheets]/children/[name=gnm:Sheet]/children/[name=gnm:Cells]/children/[name=gnm:Cell][@Row=3][@Col=1]/children/0
    value: "32"
    drafted: v45fc31a
  - id: cell-scissors-added
    description: The sheet "Stock" has exactly one cell with text "Scissors", row 6 and col 0.
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: member_count
    file: Documents/stock.gnumeric
    format: xml
    pointer: /root/children/[name=gnm:Sheets]/children/[name=gnm:Sheet]/children/[name=gnm:Cells]/children
    matching: "[name=gnm:Cell][=Scissors][@Row=6][@Col=0]"
    equals: 1
    drafted: va76d9c3
  - id: cell-text-15-row-6-col
    description: The sheet "Stock" has exactly one cell with text 15, row 6 and col 1.
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: member_count
    file: Documents/stock.gnumeric
    format: xml
    pointer: /root/children/[name=gnm:Sheets]/children/[name=gnm:Sheet]/children/[name=gnm:Cells]/children
    matching: "[name=gnm:Cell][=15][@Row=6][@Col=1]"
    equals: 1
    drafted: v6c9e86c
  - id: cell-row-6-col-2-added
    description: The sheet "Stock" has exactly one cell with row 6 and col 2.
    why: "Goal: the demonstration changed this, and the prompt speaks of it."
    kind: member_count
    file: Documents/stock.gnumeric
    format: xml
    pointer: /root/children/[name=gnm:Sheets]/children/[name=gnm:Sheet]/children/[name=gnm:Cells]/children
    matching: "[name=gnm:Cell][@Row=6][@Col=2]"
    equals: 1
    drafted: vda4558f
  - id: cell-text-2
    description: The text of a cell of the sheet "Stock" is 3.4.
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: value_equals
    file: Documents/stock.gnumeric
    format: xml
    pointer: /root/children/[name=gnm:Sheets]/children/[name=gnm:Sheet]/children/[name=gnm:Cells]/children/[name=gnm:Cell][@Row=6][@Col=2]/children/0
    value: 3.4
    tolerance: 1.0e-6
    drafted: v51604ca
  - id: rest-of-stock-kept
    description: The rest of Documents/stock.gnumeric is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/stock.gnumeric
    format: xml
    pointer: /root/children/[name=gnm:Sheets]/children/[name=gnm:Sheet]/children
    only: ["[name=gnm:Names]", "[name=gnm:PrintInformation]", "[name=gnm:Cells]/children/[name=gnm:Cell]"]
    except:
      - "[name=gnm:Cells]/children/[name=gnm:Cell][@Row=3][@Col=1]/children"
      - "[name=gnm:Cells]/children/[name=gnm:Cell][=Scissors][@Row=6][@Col=0]"
      - "[name=gnm:Cells]/children/[name=gnm:Cell][=15][@Row=6][@Col=1]"
      - "[name=gnm:Cells]/children/[name=gnm:Cell][@Row=6][@Col=2]"
    expect: ["sha256:ba52aff1bb6f323c7151", "sha256:349c61e4b6a2f8391977", "sha256:429548bc9004f5d903aa"]
    drafted: v6468bf7
drafted:
  - cell-text
  - cell-scissors-added
  - cell-text-15-row-6-col
  - cell-row-6-col-2-added
  - cell-text-2
  - rest-of-stock-kept
