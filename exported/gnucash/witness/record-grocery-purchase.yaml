format: 2
steps:
  - wait_focus: {title: household.gnucash - Accounts - GnuCash}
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
near_misses:
  auto.mistyped-3:
    - wait_focus: {title: household.gnucash - Accounts - GnuCash}
    - {click: [10, 162], in: {title: Accounts}}
    - {click: [29, 185], in: {title: Accounts}}
    - {double_click: [130, 231], in: {title: Accounts}}
    - wait_window: {title: Checking Account}
    - type: "11/03/2026\t\tGreenleaf Market\tExpenses:Groceries\t\t63.84\n"
    - wait_window: {title: "*household"}
    - key: Control+s
    - wait_file: Documents/household.gnucash
    - wait_gone: {title: "*household.gnucash - Checking Account - GnuCash"}
  auto.mistyped-4:
    - wait_focus: {title: household.gnucash - Accounts - GnuCash}
    - {click: [10, 162], in: {title: Accounts}}
    - {click: [29, 185], in: {title: Accounts}}
    - {double_click: [130, 231], in: {title: Accounts}}
    - wait_window: {title: Checking Account}
    - type: "11/03/2062\t\tGreenleaf Market\tExpenses:Groceries\t\t63.48\n"
    - wait_window: {title: "*household"}
    - key: Control+s
    - wait_file: Documents/household.gnucash
    - wait_gone: {title: "*household.gnucash - Checking Account - GnuCash"}
  auto.without-step-6:
    - wait_focus: {title: household.gnucash - Accounts - GnuCash}
    - {click: [10, 162], in: {title: Accounts}}
    - {click: [29, 185], in: {title: Accounts}}
    - {double_click: [130, 231], in: {title: Accounts}}
    - wait_window: {title: Checking Account}
    - key: Control+s
    - wait_file: Documents/household.gnucash
    - wait_gone: {title: "*household.gnucash - Checking Account - GnuCash"}
about:
  definitions:
    add-greenleaf-market: "role: goal\nkind: outline_has\nfile: Documents/household.gnucash\nformat: xml\nreading:\n  records:\n    - book:slots/slot\n    - gnc:book/gnc:account\n    - gnc:book/gnc:commodity\n    - gnc:book/gnc:count-data\n    - gnc:book/gnc:transaction\n    - trn:splits/trn:split\n  links:\n    - from: gnc:book/gnc:account\n      field: act:parent\n      to: gnc:book/gnc:account\n      key: act:id\n      label: act:name\n    - from: trn:splits/trn:split\n      field: split:account\n      to: gnc:book/gnc:account\n      key: act:id\n      label: act:name\nfind:\n  holds:\n    - is: gnc:book/book:slots/slot\n      where: {\"slot:key\": features}\n      of: 1\n      has:\n        slot:value/@type: frame\n        slot:value/slot/slot:key: Register sort and filter settings stored in .gcm file\n        slot:value/slot/slot:value: Store the register sort and filter settings in .gcm metadata file (requires at least GnuCash 3.3)\n        slot:value/slot/slot:value/@type: string\n        slot:value: null\n    - is: gnc:book/gnc:transaction\n      where: {\"trn:description\": Greenleaf Market}\n      of: 1\n      has:\n        trn:currency/cmdty:id: USD\n        trn:currency/cmdty:space: CURRENCY\n        trn:date-posted/ts:date: {matches: \"2026-11-03([T ].*)?\"}\n        trn:id/@type: guid\n        trn:slots/slot/slot:key: date-posted\n        trn:slots/slot/slot:value/@type: gdate\n        trn:slots/slot/slot:value/gdate: \"2026-11-03\"\n      holds:\n        - {is: \"trn:splits/trn:split\", count: 2}\n        - is: trn:splits/trn:split\n          where:\n            split:account: Groceries\n            split:account/@type: guid\n            split:id/@type: guid\n            split:quantity: {near: 63.48, within: 1.0e-9}\n            split:reconciled-state: \"n\"\n            split:value: {near: 63.48, within: 1.0e-9}\n        - is: trn:splits/trn:split\n          where:\n            split:account: Checking Account\n            split:account/@type: guid\n            split:id/@type: guid\n# and 3 more lines"
    keep-household-gnucash: "role: guard\nkind: outline_unchanged\nfile: Documents/household.gnucash\nformat: xml\nreading:\n  records:\n    - book:slots/slot\n    - gnc:book/gnc:account\n    - gnc:book/gnc:commodity\n    - gnc:book/gnc:count-data\n    - gnc:book/gnc:transaction\n    - trn:splits/trn:split\n  links:\n    - from: gnc:book/gnc:account\n      field: act:parent\n      to: gnc:book/gnc:account\n      key: act:id\n      label: act:name\n    - from: trn:splits/trn:split\n      field: split:account\n      to: gnc:book/gnc:account\n      key: act:id\n      label: act:name\nallow:\n  holds:\n    - {is: \"gnc:book/book:slots/slot\", where: {\"slot:key\": features}, ignored: true}\n    - {is: \"gnc:book/gnc:transaction\", where: {\"trn:description\": Greenleaf Market}, ignored: true}\n    - {is: \"gnc:book/gnc:count-data\", anywhere: true, free: [text]}\n    - {is: \"gnc:book/gnc:transaction\", anywhere: true, free: [\"trn:date-entered/ts:date\", \"trn:id\"]}\n    - {is: \"trn:splits/trn:split\", anywhere: true, free: [\"split:id\"]}\nexpect: sha256:8c58675558c00bcb7e93\nmarks: \"16c3522b943cf1c4d1c14f972b7142b7800c1fc6a476fee9fb2213e164dd14ee1c9265ca88aed783ba8bf2df6a306fee3de5a871a48cf97db6e21d593016f127b2985f6f9dee0d8a4e5992f5c39a4fdab0614905ffcfcffcd1e0a9a198df684d…"
