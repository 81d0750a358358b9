format: 3
prompt: 'Add two payments to Documents/ledger.db: 45 for "Window cleaning" and 28 for "Printer ink".'
file: Documents/ledger.db
goals:
  - says: 45 for "Window cleaning"
    add: payment
    with: {item: Window cleaning, amount: 45}
  - says: 28 for "Printer ink"
    add: payment
    with: {item: Printer ink, amount: 28}
