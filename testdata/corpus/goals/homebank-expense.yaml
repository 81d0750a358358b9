format: 3
prompt: In Documents/household.xhb, add an expense of $135.50 to the Checking account, dated 15 December 2026, in the Repairs category and paid to a new payee called "Ace Plumbing". Save the file.
file: Documents/household.xhb
goals:
  - says: a new payee called "Ace Plumbing"
    add: pay
    with: {name: Ace Plumbing}
  - says: add an expense of $135.50 to the Checking account, dated 15 December 2026, in the Repairs category
    add: ope
    with: {date: {day: 2026-12-15}, amount: -135.5, account: Checking, payee: Ace Plumbing, category: Repairs}
may_change: [{as_done: property}]
context:
  - Save the file.
