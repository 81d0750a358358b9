format: 3
name: record-grocery-purchase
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
signed: true
