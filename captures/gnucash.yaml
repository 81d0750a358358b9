name: gnucash
command: [gnucash, Documents/household.gnucash]
files:
  Documents/household.gnucash: files/household.gnucash
dconf:
  /org/gnucash/GnuCash/dialogs/tip-of-the-day/show-at-startup: "false"
setup:
  # Maximise the window.
  - double_click: [400, 9]
tasks:
  - name: record-grocery-purchase
    prompt: >-
      In my household book (Documents/household.gnucash), record a grocery purchase: on November 3, 2026 I paid
      $63.48 from the Checking Account at Greenleaf Market. Enter it with the description Greenleaf Market and file it
      under Expenses:Groceries, then save the book.
    file: Documents/household.gnucash
    goals:
      - id: add-purchase
        says:
          - on November 3, 2026 I paid $63.48 from the Checking Account at Greenleaf Market
          - with the description Greenleaf Market and file it under Expenses:Groceries
        add: transaction
        with:
          description: Greenleaf Market
          date-posted: {day: 2026-11-03}
          split: [{account: Groceries, value: 63.48}, {account: Checking Account, value: -63.48}]
    # GnuCash keeps a count of the transactions, and notes that a register has been opened.
    may_change: ["count-data[type=transaction]", "slot[key=features]"]
    steps:
      # Open Assets, Current Assets, then the register of the Checking Account.
      - {click: [10, 162], in: {title: Accounts}}
      - {click: [29, 185], in: {title: Accounts}}
      - {double_click: [130, 231], in: {title: Accounts}}
      - wait_window: {title: Checking Account}
      # Date, number, description, transfer, deposit, withdrawal.
      - type: "11/03/2026\t\tGreenleaf Market\tExpenses:Groceries\t\t63.48\n"
      - wait_window: {title: "*household"}
      - key: Control+s
      - wait_file: Documents/household.gnucash
