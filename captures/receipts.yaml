name: receipts
command: [gnucash, Documents/household.gnucash]
files:
  Documents/household.gnucash: files/household.gnucash
dconf:
  /org/gnucash/GnuCash/dialogs/tip-of-the-day/show-at-startup: "false"
setup:
  # Maximise the window.
  - double_click: [400, 9]
tasks:
  - name: enter-the-market
    prompt: >-
      In my household book (Documents/household.gnucash), record that on November 3, 2026 I paid $63.48 from the
      Checking Account, with the description Greenleaf Market and under Expenses:Groceries, and save the book.
    file: Documents/household.gnucash
    goals:
      - id: add
        says: on November 3, 2026 I paid $63.48 from the Checking Account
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
  - name: enter-the-bakery
    after: enter-the-market
    prompt: >-
      In my household book (Documents/household.gnucash), record that on November 5, 2026 I paid $12.90 from the
      Checking Account, with the description Corner Bakery and under Expenses:Groceries, and save the book.
    file: Documents/household.gnucash
    goals:
      - id: add
        says: on November 5, 2026 I paid $12.90 from the Checking Account
        add: transaction
        with:
          description: Corner Bakery
          date-posted: {day: 2026-11-05}
          split: [{account: Groceries, value: 12.90}, {account: Checking Account, value: -12.90}]
    may_change: ["count-data[type=transaction]", "slot[key=features]"]
    steps:
      # GnuCash opens the register again, at a blank transaction.
      - wait_window: {title: Checking Account}
      - type: "11/05/2026\t\tCorner Bakery\tExpenses:Groceries\t\t12.90\n"
      - wait_window: {title: "*household"}
      - key: Control+s
      - wait_file: Documents/household.gnucash
  - name: note-the-total
    after: enter-the-bakery
    files: {Documents/receipts.txt: files/receipts.txt}
    command: [mousepad, Documents/receipts.txt]
    prompt: >-
      End Documents/receipts.txt with a line that has the sum of its receipts, in the form "Entered: $1.23", and save it.
    file: Documents/receipts.txt
    goals:
      - id: add
        says: a line that has the sum of its receipts
        add: line
        with: {text: "Entered: $76.38"}
        place: last
    steps:
      - key: Control+End
      - type: "Entered: $76.38\n"
      - key: Control+s
      - wait_file: Documents/receipts.txt
chains:
  - name: enter-the-receipts
    of: [enter-the-market, enter-the-bakery, note-the-total]
