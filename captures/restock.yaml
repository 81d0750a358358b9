name: restock
command: [mousepad, Documents/to-order.txt]
files:
  Documents/to-order.txt: files/to-order.txt
  # Turns off the Tip of the Day, which would otherwise come back every day.
  .config/libreoffice/4/user/registrymodifications.xcu: files/libreoffice-settings.xcu
tasks:
  - name: tick-off-the-staples
    prompt: The staples have come, so take their line off the list in Documents/to-order.txt and save it.
    file: Documents/to-order.txt
    goals:
      - {says: take their line off the list, remove: line "- Staples"}
    steps:
      - key: Control+Home
      - key: ArrowDown
      - key: Shift+ArrowDown
      - key: Delete
      - key: Control+s
      - wait_file: Documents/to-order.txt
  - name: enter-the-staples
    after: tick-off-the-staples
    files: {Documents/supplies.xlsx: files/supplies.xlsx}
    command: [soffice, Documents/supplies.xlsx]
    prompt: >-
      In Documents/supplies.xlsx, add a row right under Mugs for the item Staples, in the category Office, with a cost
      of 12.75. Save it, keeping the Excel format.
    file: Documents/supplies.xlsx
    goals:
      - says: add a row right under Mugs for the item Staples, in the category Office, with a cost of 12.75
        set: supplies!A6:C6
        to: {value: [Staples, Office, 12.75]}
    may_change: [{polish: edited}]
    context: ["Save it, keeping the Excel format."]
    steps:
      # Go to A6, the first empty row.
      - key: Control+Home
      - key: Control+ArrowDown
      - key: ArrowDown
      - type: "Staples\tOffice\t12.75\n"
      - key: Control+s
      - wait_window: {title: Confirm File Format}
      - key: Enter
      - wait_gone: {title: Confirm File Format}
      - wait_file: Documents/supplies.xlsx
  - name: sort-by-item
    after: enter-the-staples
    prompt: Sort the rows of Documents/supplies.xlsx by item, from A to Z. Save it, keeping the Excel format.
    file: Documents/supplies.xlsx
    goals:
      - {says: "Sort the rows of Documents/supplies.xlsx by item, from A to Z", order: "supplies!2:6", by: [A]}
    may_change: [{polish: edited}]
    context: ["Save it, keeping the Excel format."]
    steps:
      # Data, Sort Ascending goes by the cursor's column.
      - key: Control+Home
      - key: Alt+d
      - key: ArrowDown
      - key: Enter
      - key: Control+s
      - wait_window: {title: Confirm File Format}
      - key: Enter
      - wait_gone: {title: Confirm File Format}
      - wait_file: Documents/supplies.xlsx
  - name: total-the-costs
    after: sort-by-item
    prompt: >-
      In Documents/supplies.xlsx, put the word Total in cell A7 and, in C7, a formula that adds up the costs above it.
      Save it, keeping the Excel format.
    file: Documents/supplies.xlsx
    goals:
      - {says: put the word Total in cell A7, set: supplies!A7, to: {value: Total}}
      - says: in C7, a formula that adds up the costs above it
        set: supplies!C7
        to: {value: done}
        follows: [supplies!C2:C6]
    may_change: [{polish: edited}]
    context: ["Save it, keeping the Excel format."]
    steps:
      - key: Control+Home
      - key: Control+ArrowDown
      - key: ArrowDown
      - type: "Total\t\t=SUM(C2:C6)\n"
      - key: Control+s
      - wait_window: {title: Confirm File Format}
      - key: Enter
      - wait_gone: {title: Confirm File Format}
      - wait_file: Documents/supplies.xlsx
chains:
  - name: restock
    of: [tick-off-the-staples, enter-the-staples, sort-by-item, total-the-costs]
