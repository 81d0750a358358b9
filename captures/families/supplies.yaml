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
      # Calc works this out, so no step has it. The four other costs come to 162.75.
      total: {expr: cost + 162.75, decimals: 2}
    prompt: >-
      In Documents/supplies.xlsx, add a row right under Mugs for {{ item }}, in the category Office, with a cost of
      {{ cost }}. In the next row put Total in column A and, in column C, a SUM formula over all five costs. Save it,
      keeping the Excel format.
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
