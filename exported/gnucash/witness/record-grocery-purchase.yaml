format: 1
steps:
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
