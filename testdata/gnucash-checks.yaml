# The task of captures/gnucash as checks of format 2, for tests of tasks in that format.
format: 2
name: record-grocery-purchase
prompt: "In my household book (Documents/household.gnucash), record a grocery purchase: on November 3, 2026 I paid $63.48 from the Checking Account at Greenleaf Market. Enter it with the description Greenleaf Market and file it under Expenses:Groceries, then save the book."
checks:
  - id: add-greenleaf-market
    role: goal
    description: "In Documents/household.gnucash, added transaction: date posted \"2026-11-03 10:59:00 +0000\", description \"Greenleaf Market\", value gdate \"2026-11-03\", account \"Groceries\", quantity 63.48, account \"Checking Account\", quantity -63.48; added slot: key \"features\", value type \"frame\", slot key \"Register sort and filter settings stored in .gcm file\", slot value \"Store the register sort and filter settings in .gcm metadata file (requires at least GnuCash 3.3)\", value type \"string\"."
    why: The prompt gives "November 3, 2026", "Greenleaf Market", "Groceries" and "63.48".
    kind: outline_has
    file: Documents/household.gnucash
    format: xml
    reading:
      records:
        - book:slots/slot
        - gnc:book/gnc:account
        - gnc:book/gnc:commodity
        - gnc:book/gnc:count-data
        - gnc:book/gnc:transaction
        - trn:splits/trn:split
      links:
        - from: gnc:book/gnc:account
          field: act:parent
          to: gnc:book/gnc:account
          key: act:id
          label: act:name
        - from: trn:splits/trn:split
          field: split:account
          to: gnc:book/gnc:account
          key: act:id
          label: act:name
    find:
      holds:
        - is: gnc:book/book:slots/slot
          where: {"slot:key": features}
          of: 1
          has:
            slot:value/@type: frame
            slot:value/slot/slot:key: Register sort and filter settings stored in .gcm file
            slot:value/slot/slot:value: Store the register sort and filter settings in .gcm metadata file (requires at least GnuCash 3.3)
            slot:value/slot/slot:value/@type: string
            slot:value: null
        - is: gnc:book/gnc:transaction
          where: {"trn:description": Greenleaf Market}
          of: 1
          has:
            trn:currency/cmdty:id: USD
            trn:currency/cmdty:space: CURRENCY
            trn:date-posted/ts:date: {matches: "2026-11-03([T ].*)?"}
            trn:id/@type: guid
            trn:slots/slot/slot:key: date-posted
            trn:slots/slot/slot:value/@type: gdate
            trn:slots/slot/slot:value/gdate: "2026-11-03"
          holds:
            - {is: "trn:splits/trn:split", count: 2}
            - is: trn:splits/trn:split
              where:
                split:account: Groceries
                split:account/@type: guid
                split:id/@type: guid
                split:quantity: {near: 63.48, within: 1.0e-9}
                split:reconciled-state: "n"
                split:value: {near: 63.48, within: 1.0e-9}
            - is: trn:splits/trn:split
              where:
                split:account: Checking Account
                split:account/@type: guid
                split:id/@type: guid
                split:quantity: {near: -63.48, within: 1.0e-9}
                split:reconciled-state: "n"
                split:value: {near: -63.48, within: 1.0e-9}
  - id: keep-household-gnucash
    role: guard
    description: All else in Documents/household.gnucash is as it was.
    kind: outline_unchanged
    file: Documents/household.gnucash
    format: xml
    reading:
      records:
        - book:slots/slot
        - gnc:book/gnc:account
        - gnc:book/gnc:commodity
        - gnc:book/gnc:count-data
        - gnc:book/gnc:transaction
        - trn:splits/trn:split
      links:
        - from: gnc:book/gnc:account
          field: act:parent
          to: gnc:book/gnc:account
          key: act:id
          label: act:name
        - from: trn:splits/trn:split
          field: split:account
          to: gnc:book/gnc:account
          key: act:id
          label: act:name
    allow:
      holds:
        - {is: "gnc:book/book:slots/slot", where: {"slot:key": features}, ignored: true}
        - {is: "gnc:book/gnc:transaction", where: {"trn:description": Greenleaf Market}, ignored: true}
        - {is: "gnc:book/gnc:count-data", anywhere: true, free: [text]}
        - {is: "gnc:book/gnc:transaction", anywhere: true, free: ["trn:date-entered/ts:date", "trn:id"]}
        - {is: "trn:splits/trn:split", anywhere: true, free: ["split:id"]}
    expect: sha256:8c58675558c00bcb7e93
    marks: "16c3522b943cf1c4d1c14f972b7142b7800c1fc6a476fee9fb2213e164dd14ee1c9265ca88aed783ba8bf2df6a306fee3de5a871a48cf97db6e21d593016f127b2985f6f9dee0d8a4e5992f5c39a4fdab0614905ffcfcffcd1e0a9a198df684d422cba78d07426c982dd8bbdb7bbbbb042cc09779bac1cc7a39c3db06a3471abbb0769262c991949d1532d154dd911b53ba44c12d8392d86b62df5014b360296915d8c9c3e2f"
