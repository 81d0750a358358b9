name: books
command: [gnucash, Documents/household.gnucash]
files:
  Documents/household.gnucash: ../files/household.gnucash
dconf:
  /org/gnucash/GnuCash/dialogs/tip-of-the-day/show-at-startup: "false"
setup:
  - double_click: [400, 9]
tasks:
  - name: record-a-purchase
    params:
      shop: [Greenleaf Market, Hilltop Foods, Valley Dairy, Northside Bakery, Quayside Fish]
      amount: {min: 5, max: 200, decimals: 2}
      day: {from: 2026-01-01, to: 2026-12-31}
    prompt: >-
      In Documents/household.gnucash, record that on {{ day | date(format="%B %-d, %Y") }} I paid ${{ amount }} from the
      Checking Account, with the description {{ shop }}. File it under Expenses:Groceries, and save the book.
    file: Documents/household.gnucash
    goals:
      - says:
          - on {{ day | date(format="%B %-d, %Y") }} I paid ${{ amount }} from the Checking Account
          - with the description {{ shop }}
          - File it under Expenses:Groceries
        add: transaction
        with:
          description: "{{ shop }}"
          date-posted: {day: "{{ day }}"}
          split: [{account: Groceries, value: "{{ amount }}"}, {account: Checking Account, value: "{{ -amount }}"}]
        place: any
        other_fields: any
    may_change: ["count-data[type=transaction]", "slot[key=features]"]
    steps:
      - click: [10, 181]
      - click: [29, 204]
      - double_click: [130, 250]
      - wait_window: {title: Checking Account}
      - type: "{{ day | date(format='%m/%d/%Y') }}\t\t{{ shop }}\tExpenses:Groceries\t\t{{ amount }}\n"
      - wait_window: {title: "*household"}
      - key: Control+s
      - wait_file: Documents/household.gnucash
