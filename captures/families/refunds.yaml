# Each instance has a book of its own.
name: refunds
command: [gnucash, Documents/household.gnucash]
files:
  Documents/household.gnucash: ../files/household.gnucash
dconf:
  /org/gnucash/GnuCash/dialogs/tip-of-the-day/show-at-startup: "false"
setup:
  - double_click: [400, 9]
tasks:
  - name: refund-the-largest-purchase
    params:
      purchases:
        rows: {min: 5, max: 16}
        columns:
          day: {from: 2026-08-01, to: 2026-10-31}
          shop: {fake: company}
          paid: {min: 5, max: 400, decimals: 2}
        sorted_by: day
      top: {expr: 'purchases | highest(by="paid")'}
      least: {expr: 'purchases | lowest(by="paid")'}
      day: {from: 2026-11-01, to: 2026-11-30}
    files: {Documents/shopping.gnucash: files/shopping.gnucash.tera}
    command: [gnucash, Documents/shopping.gnucash]
    prompt: >-
      The largest purchase in Documents/shopping.gnucash was refunded in full on {{ day | date(format="%B %-d, %Y") }}.
      Record that as a deposit in Checking from Shopping, with the description Money back, and save the book.
    file: Documents/shopping.gnucash
    goals:
      - says:
          - The largest purchase in Documents/shopping.gnucash was refunded in full on {{ day | date(format="%B %-d, %Y") }}
          - Record that as a deposit in Checking from Shopping, with the description Money back
        add: transaction
        with:
          description: Money back
          date-posted: {day: "{{ day }}"}
          split: [{account: Checking, value: "{{ top.paid }}"}, {account: Shopping, value: "{{ -top.paid }}"}]
        place: any
        other_fields: any
    may_change: ["count-data[type=transaction]", "slot[key=features]", transaction order]
    steps:
      - double_click: [70, 181]
      - wait_window: {title: Checking}
      - type: "{{ day | date(format='%m/%d/%Y') }}\t\tMoney back\tShopping\t{{ top.paid }}\n"
      - wait_window: {title: "*shopping"}
      - key: Control+s
      - wait_file: Documents/shopping.gnucash
    other_routes:
      from-the-other-account:
        - double_click: [70, 204]
        - wait_window: {title: "- Shopping"}
        - type: "{{ day | date(format='%m/%d/%Y') }}\t\tMoney back\tChecking\t\t{{ top.paid }}\n"
        - wait_window: {title: "*shopping"}
        - key: Control+s
        - wait_file: Documents/shopping.gnucash
    near_misses:
      the-smallest-purchase:
        - double_click: [70, 181]
        - wait_window: {title: Checking}
        - type: "{{ day | date(format='%m/%d/%Y') }}\t\tMoney back\tShopping\t{{ least.paid }}\n"
        - wait_window: {title: "*shopping"}
        - key: Control+s
        - wait_file: Documents/shopping.gnucash
