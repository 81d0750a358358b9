name: chart
base: debian:13
extra_packages: [libreoffice-calc]
command: [soffice, Documents/visitors.xlsx]
files:
  Documents/visitors.xlsx: files/visitors.xlsx
  # Turns off the welcome dialog, the Tip of the Day and the banners.
  .config/libreoffice/4/user/registrymodifications.xcu: files/libreoffice-no-welcome.xcu
tasks:
  - name: chart-the-visitors
    prompt: >-
      In Documents/visitors.xlsx, make a pie chart of A1:B7 with the title "Visitors by month". Save it, keeping the
      Excel format.
    file: Documents/visitors.xlsx
    goals:
      - says: make a pie chart of A1:B7 with the title "Visitors by month"
        add: chart
        with:
          type: pie
          title: Visitors by month
          series: [{categories: "Visitors!A2:A7", values: "Visitors!B2:B7"}]
        place: any
    # The file names no paper size, and Calc writes its own.
    may_change: [{polish: edited}, {as_done: sheet "Visitors" page/paper}]
    context: ["Save it, keeping the Excel format."]
    steps:
      # Select A1:B7, then Insert > Chart.
      - key: Control+Home
      - key: Control+Shift+ArrowDown
      - key: Shift+ArrowRight
      - key: Alt+i
      - key: c
      - wait_window: {title: Chart Wizard}
      # Pie is the third type, and the title is on the fourth page.
      - key: ArrowDown
      - key: ArrowDown
      - key: Alt+n
      - key: Alt+n
      - key: Alt+n
      - key: Alt+t
      - type: Visitors by month
      - key: Alt+f
      - wait_gone: {title: Chart Wizard}
      # Leave the chart, and then let go of it.
      - key: Escape
      - key: Escape
      - key: Control+s
      # The question about the format has no title.
      - wait_window: {title: ""}
      - key: Alt+e
      - wait_gone: {title: ""}
      - wait_file: Documents/visitors.xlsx
    near_misses:
      # The type is left as the wizard offers it.
      columns:
        - key: Control+Home
        - key: Control+Shift+ArrowDown
        - key: Shift+ArrowRight
        - key: Alt+i
        - key: c
        - wait_window: {title: Chart Wizard}
        - key: Alt+n
        - key: Alt+n
        - key: Alt+n
        - key: Alt+t
        - type: Visitors by month
        - key: Alt+f
        - wait_gone: {title: Chart Wizard}
        - key: Escape
        - key: Escape
        - key: Control+s
        - wait_window: {title: ""}
        - key: Alt+e
        - wait_gone: {title: ""}
        - wait_file: Documents/visitors.xlsx
