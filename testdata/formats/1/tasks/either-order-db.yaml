format: 1
name: either-order-db
prompt: "Add two payments to Documents/ledger.db: 45 for \"Window cleaning\" and 28 for \"Printer ink\"."
checks:
  - id: payments-row-window-cleaning-added
    description: Documents/ledger.db has exactly one payments row with item "Window cleaning" and amount 45.
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: row_count
    file: Documents/ledger.db
    format: sqlite
    table: payments
    where: {item: Window cleaning, amount: 45}
    equals: 1
    drafted: vc31ba79
  - id: payments-row-printer-ink-added
    description: Documents/ledger.db has exactly one payments row with item "Printer ink" and amount 28.
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: row_count
    file: Documents/ledger.db
    format: sqlite
    table: payments
    where: {item: Printer ink, amount: 28}
    equals: 1
    drafted: v58b6a8c
  - id: rest-of-ledger-kept
    description: The rest of Documents/ledger.db is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/ledger.db
    format: sqlite
    pointer: /tables
    except:
      - sqlite_*
      - payments/rows/[item=Window cleaning][amount=45]
      - payments/rows/[item=Printer ink][amount=28]
      - sqlite_sequence/rows/*/seq
    expect:
      payments:
        columns: [id, item, amount]
        rows: [{id: 1, item: Rent, amount: 900}, {id: 2, item: Power, amount: 61}]
    drafted: v1a86ac2
drafted: [payments-row-window-cleaning-added, payments-row-printer-ink-added, rest-of-ledger-kept]
