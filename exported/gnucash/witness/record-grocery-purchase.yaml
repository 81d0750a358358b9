format: 3
steps:
  - wait_focus: {title: household.gnucash - Accounts - GnuCash}
  - click: [10, 162]
    in: {title: Accounts}
  - click: [29, 185]
    in: {title: Accounts}
  - double_click: [130, 231]
    in: {title: Accounts}
  - wait_window: {title: Checking Account}
  - type: "11/03/2026\t\tGreenleaf Market\tExpenses:Groceries\t\t63.48\n"
  - wait_window: {title: "*household"}
  - key: Control+s
  - wait_file: Documents/household.gnucash
  - wait_gone: {title: "*household.gnucash - Checking Account - GnuCash"}
near_misses:
  auto.mistyped-1:
    - wait_focus: {title: household.gnucash - Accounts - GnuCash}
    - {click: [10, 162], in: {title: Accounts}}
    - {click: [29, 185], in: {title: Accounts}}
    - {double_click: [130, 231], in: {title: Accounts}}
    - wait_window: {title: Checking Account}
    - type: "11/03/2026\t\tGreenleaf Markte\tExpenses:Groceries\t\t63.48\n"
    - wait_window: {title: "*household"}
    - key: Control+s
    - wait_file: Documents/household.gnucash
    - wait_gone: {title: "*household.gnucash - Checking Account - GnuCash"}
  auto.mistyped-3:
    - wait_focus: {title: household.gnucash - Accounts - GnuCash}
    - {click: [10, 162], in: {title: Accounts}}
    - {click: [29, 185], in: {title: Accounts}}
    - {double_click: [130, 231], in: {title: Accounts}}
    - wait_window: {title: Checking Account}
    - type: "11/03/2026\t\tGreenleaf Market\tExpenses:Groceries\t\t63.84\n"
    - wait_window: {title: "*household"}
    - key: Control+s
    - wait_file: Documents/household.gnucash
    - wait_gone: {title: "*household.gnucash - Checking Account - GnuCash"}
  auto.mistyped-4:
    - wait_focus: {title: household.gnucash - Accounts - GnuCash}
    - {click: [10, 162], in: {title: Accounts}}
    - {click: [29, 185], in: {title: Accounts}}
    - {double_click: [130, 231], in: {title: Accounts}}
    - wait_window: {title: Checking Account}
    - type: "11/03/2062\t\tGreenleaf Market\tExpenses:Groceries\t\t63.48\n"
    - wait_window: {title: "*household"}
    - key: Control+s
    - wait_file: Documents/household.gnucash
    - wait_gone: {title: "*household.gnucash - Checking Account - GnuCash"}
about:
  definitions:
    add-purchase: |-
      add: transaction
      with:
        description: Greenleaf Market
        date-posted: {day: "2026-11-03"}
        split:
          - {account: Groceries, value: 63.48}
          - {account: Checking Account, value: -63.48}
    nothing-else: "may_change: [\"count-data[type=transaction]\", \"slot[key=features]\"]"
  goals: {file: Documents/household.gnucash}
