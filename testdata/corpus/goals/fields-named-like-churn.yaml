format: 3
prompt: In Documents/budget.json rename the account "Food" to "Groceries".
file: Documents/budget.json
goals:
  - says: rename the account "Food" to "Groceries"
    set: account "Food"
    to: {name: Groceries}
