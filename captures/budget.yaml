name: budget
command: [soffice, Documents/supplies.xlsx]
files:
  Documents/supplies.xlsx: files/supplies.xlsx
  # Turns off the Tip of the Day, which would otherwise come back every day.
  .config/libreoffice/4/user/registrymodifications.xcu: files/libreoffice-settings.xcu
tasks:
  - name: work-out-the-tax
    prompt: >-
      In Documents/supplies.xlsx, put the heading Tax in D1, and fill D2:D5 with formulas for 20% of each cost, not
      rounded. Save it, keeping the Excel format.
    file: Documents/supplies.xlsx
    goals:
      - {id: heading, says: put the heading Tax in D1, set: supplies!D1, to: {value: Tax}}
      - id: tax
        says: fill D2:D5 with formulas for 20% of each cost, not rounded
        set: supplies!D2:D5
        to: {value: done}
        follows: [supplies!C2:C5]
    may_change: [{polish: edited}]
    context: ["Save it, keeping the Excel format."]
    steps:
      - key: Control+Home
      - key: Control+ArrowRight
      - key: ArrowRight
      - type: "Tax\n=C2*0.2\n=C3*0.2\n=C4*0.2\n=C5*0.2\n"
      - key: Control+s
      - wait_window: {title: Confirm File Format}
      - key: Enter
      - wait_gone: {title: Confirm File Format}
      - wait_file: Documents/supplies.xlsx
  - name: correct-a-cost
    after: work-out-the-tax
    prompt: In Documents/supplies.xlsx, correct the cost of the mugs to 45. Save it, keeping the Excel format.
    file: Documents/supplies.xlsx
    goals:
      - {id: cost, says: correct the cost of the mugs to 45, set: supplies!C5, to: {value: 45}}
    may_change: [{polish: edited}]
    context: ["Save it, keeping the Excel format."]
    steps:
      - key: Control+Home
      - key: Control+ArrowDown
      - key: ArrowRight
      - key: ArrowRight
      - type: "45\n"
      - key: Control+s
      - wait_window: {title: Confirm File Format}
      - key: Enter
      - wait_gone: {title: Confirm File Format}
      - wait_file: Documents/supplies.xlsx
  - name: total-the-tax
    after: correct-a-cost
    prompt: >-
      In Documents/supplies.xlsx, put a formula in D6 that adds up the tax above it. Save it, keeping the Excel format.
    file: Documents/supplies.xlsx
    goals:
      - id: total
        says: put a formula in D6 that adds up the tax above it
        set: supplies!D6
        to: {value: done}
        follows: [supplies!C2:C5]
    may_change: [{polish: edited}]
    context: ["Save it, keeping the Excel format."]
    steps:
      - key: Control+Home
      - key: Control+ArrowRight
      - key: Control+ArrowDown
      - key: ArrowDown
      - type: "=SUM(D2:D5)\n"
      - key: Control+s
      - wait_window: {title: Confirm File Format}
      - key: Enter
      - wait_gone: {title: Confirm File Format}
      - wait_file: Documents/supplies.xlsx
chains:
  - name: budget-for-tax
    of: [work-out-the-tax, correct-a-cost, total-the-tax]
