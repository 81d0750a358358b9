name: supplies
command: [soffice, Documents/supplies.xlsx]
files:
  Documents/supplies.xlsx: ../files/supplies.xlsx
  .config/libreoffice/4/user/registrymodifications.xcu: ../files/libreoffice-settings.xcu
tasks:
  - name: add-a-row-and-total
    params:
      item: [Staples, Folders, Binders, Envelopes, Labels, Rulers]
      cost: {min: 2, max: 90, decimals: 2}
    prompt: >-
      In Documents/supplies.xlsx, add a row right under Mugs for {{ item }}, in the category Office, with a cost of
      {{ cost }}. In the next row put Total in column A and, in column C, a SUM formula over all five costs. Save it,
      keeping the Excel format.
    file: Documents/supplies.xlsx
    goals:
      - says: add a row right under Mugs for {{ item }}, in the category Office, with a cost of {{ cost }}
        set: supplies!A6:C6
        to: {value: ["{{ item }}", Office, "{{ cost }}"]}
      - {says: In the next row put Total in column A, set: supplies!A7, to: {value: Total}}
      # A formula's result is worked out anew for each instance.
      - says: in column C, a SUM formula over all five costs
        set: supplies!C7
        to: {value: done, formula: {contains: SUM}}
        follows: [supplies!C2:C6]
    context: ["Save it, keeping the Excel format."]
    steps:
      - key: Control+Home
      - key: Control+ArrowDown
      - key: ArrowDown
      - type: "{{ item }}\tOffice\t{{ cost }}\nTotal\t\t=SUM(C2:C6)\n"
      - key: Control+s
      - wait_window: {title: Confirm File Format}
      - key: Enter
      - wait_gone: {title: Confirm File Format}
      - wait_file: Documents/supplies.xlsx
