name: invoice
base: debian:13
extra_packages: [libreoffice-calc, atril]
apps:
  - command: [soffice, Documents/bills.xlsx]
  - command: [atril, Documents/invoice.pdf]
files:
  Documents/bills.xlsx: files/bills.xlsx
  Documents/invoice.pdf: files/invoice.pdf
  # Turns off the welcome dialog, the Tip of the Day and the banners.
  .config/libreoffice/4/user/registrymodifications.xcu: files/libreoffice-no-welcome.xcu
tasks:
  - name: enter-the-total
    prompt: >-
      Enter the total due on Documents/invoice.pdf as that invoice's amount in Documents/bills.xlsx. Save it, keeping
      the Excel format.
    file: Documents/bills.xlsx
    goals:
      - says: Enter the total due on Documents/invoice.pdf as that invoice's amount
        set: Bills!C4
        to: {value: 375.38}
    # The file names no paper size, and Calc writes its own.
    may_change: [{polish: edited}, {as_done: sheet "Bills" page/paper}]
    context: ["Save it, keeping the Excel format."]
    steps:
      # The invoice is in front at the start, and the sheet shows beside it.
      - click: [900, 500]
      - wait_focus: {title: bills.xlsx}
      # Go to C4, the one empty amount.
      - key: Control+Home
      - key: Control+ArrowRight
      - key: Control+ArrowDown
      - key: ArrowDown
      - type: "375.38\n"
      - key: Control+s
      # The question about the format has no title.
      - wait_window: {title: ""}
      - key: Alt+e
      - wait_gone: {title: ""}
      - wait_file: Documents/bills.xlsx
    near_misses:
      # The sum before tax.
      subtotal:
        - click: [900, 500]
        - wait_focus: {title: bills.xlsx}
        - key: Control+Home
        - key: Control+ArrowRight
        - key: Control+ArrowDown
        - key: ArrowDown
        - type: "357.50\n"
        - key: Control+s
        - wait_window: {title: ""}
        - key: Alt+e
        - wait_gone: {title: ""}
        - wait_file: Documents/bills.xlsx
