format: 1
name: gnucash-grocery
prompt: "In my household book (Documents/household.gnucash), record a grocery purchase: on November 3, 2026 I paid $63.48 from the Checking Account at Greenleaf Market. Enter it with the description Greenleaf Market and file it under Expenses:Groceries, then save the book."
lookups:
  checking-account:
    file: Documents/household.gnucash
    format: xml
    pointer: /root/children/[name=gnc:book]/children/[name=gnc:account][>act:name=Checking Account]/children/[name=act:id]
  groceries:
    file: Documents/household.gnucash
    format: xml
    pointer: /root/children/[name=gnc:book]/children/[name=gnc:account][>act:name=Groceries]/children/[name=act:id]
checks:
  - id: transaction-greenleaf-market-added
    description: Documents/household.gnucash has exactly one transaction with description "Greenleaf Market".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: member_count
    file: Documents/household.gnucash
    format: xml
    pointer: /root/children/[name=gnc:book]/children
    matching: "[name=gnc:transaction][>trn:description=Greenleaf Market]"
    equals: 1
    drafted: vd54457b
  - id: transaction-date-posted
    description: The date posted of the transaction "Greenleaf Market" holds "2026-11-03".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: text_contains
    file: Documents/household.gnucash
    format: xml
    pointer: /root/children/[name=gnc:book]/children/[name=gnc:transaction][>trn:description=Greenleaf Market]/children/[name=trn:date-posted]/children/[name=ts:date]
    value: "2026-11-03"
    drafted: v5826028
  - id: split-groceries-added
    description: The transaction "Greenleaf Market" has exactly one split with value 63.48 and account "Groceries".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: member_count
    file: Documents/household.gnucash
    format: xml
    pointer: /root/children/[name=gnc:book]/children/[name=gnc:transaction][>trn:description=Greenleaf Market]/children/[name=trn:splits]/children
    matching: "[name=trn:split][>split:value=6348~1100][>split:account=~{groceries}]"
    equals: 1
    drafted: vb1eaaa8
  - id: split-checking-account-added
    description: The transaction "Greenleaf Market" has exactly one split with value -63.48 and account "Checking Account".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: member_count
    file: Documents/household.gnucash
    format: xml
    pointer: /root/children/[name=gnc:book]/children/[name=gnc:transaction][>trn:description=Greenleaf Market]/children/[name=trn:splits]/children
    matching: "[name=trn:split][>split:value=-6348~1100][>split:account=~{checking-account}]"
    equals: 1
    drafted: v4d07d73
  - id: rest-of-household-kept
    description: Apart from the task, Documents/household.gnucash has its 2 commodities, 64 accounts and 4 transactions as before.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/household.gnucash
    format: xml
    pointer: /root/children/[name=gnc:book]/children
    only: ["[name=gnc:account]", "[name=gnc:commodity]", "[name=gnc:transaction]"]
    except: ["[name=gnc:transaction][>trn:description=Greenleaf Market]"]
    expect:
      - sha256:7799a326900aa9c3fee1
      - sha256:b2c1592293bd493800e0
      - sha256:bfacd6bebedee8b73a39
      - sha256:f155055147ac124122d9
      - sha256:0623aba9cf9ffd20c130
      - sha256:7f310132e861cc6b4135
      - sha256:b893f88fe0b0ab061829
      - sha256:6bea1d7371811902ea97
      - sha256:cc76c792a9e0ce0b1b23
      - sha256:5bb90338e1b59be28e3a
      - sha256:6fe2bd9fd5b6154d044f
      - sha256:8dc786f7d2a3d1421818
      - sha256:3ad8a616a2ba3727b553
      - sha256:f7cdd8e2dfb8bc54eb1b
      - sha256:08401fc3da09c9dff571
      - sha256:ba4e559063a8e2461de3
      - sha256:f64d7ed9316922ed7abc
      - sha256:d893e4d8d9c588441b6e
      - sha256:19d7feaba9d9c82f35ce
      - sha256:6a4fb580f0b1ff3819d3
      - sha256:3147e4d902c12caec896
      - sha256:647335ccbdf1082103be
      - sha256:06836a4e45497d4fa785
      - sha256:53eeaa0275bf3aed4a1e
      - sha256:87e2a8ee877301bc936c
      - sha256:aebdc5bc87e7a5c531e4
      - sha256:9c66f07779436a6927ad
      - sha256:ad71697856e69810571e
      - sha256:79823b379e3e9d42b3d3
      - sha256:a15001921e01eb85639c
      - sha256:e592fbe4c33383d34199
      - sha256:957de3def42d8874f693
      - sha256:e9193ab9aa08a32c13f0
      - sha256:66dec0b2ff0adf8942d5
      - sha256:16cfafd1b8f494abb5fc
      - sha256:41417723eaaf123d9c0f
      - sha256:78578d26352230cc256b
      - sha256:aa85e05bcc079d5d3bc8
      - sha256:24354e422b75319ab5f7
      - sha256:1706e5033ecab59ceb35
      - sha256:d74287dabdff691ab821
      - sha256:abdc6b792b7ed98e36a3
      - sha256:ee32f083b2f3e7ed3875
      - sha256:4c6b5649a71857097f49
      - sha256:85b6d853073c3cc30d05
      - sha256:ab93f54549364e7b48e4
      - sha256:e6104a3c479e20123350
      - sha256:dfd679272a0716f3652a
      - sha256:05ac0dabfd51482cf5d4
      - sha256:7efe1607f493afdc4f9c
      - sha256:1f0968ed8e56b9b4f7d2
      - sha256:99aa09363bd112f47806
      - sha256:5c9dec8ce039f513adf9
      - sha256:46bd7cbf80041be38440
      - sha256:b59de450d569cea3d5f1
      - sha256:7c2bc925c4e9b96ce7d5
      - sha256:265ef8660cf3d373051b
      - sha256:89fba5358aba089c3a3f
      - sha256:18a16e2b69f11e47e4e8
      - sha256:ec376035f6d644efcda4
      - sha256:00919dd4dd93f7b2ef3b
      - sha256:f839ac72ffaa458c2d85
      - sha256:9a5328cd7aa0248fbbe3
      - sha256:9b3a783055de5f32c7ce
      - sha256:2c25cbd41c05c8797b33
      - sha256:6fe46611dbc4ce03d8f5
      - sha256:9a2d7892d5d37c25c369
      - sha256:2e76e69d5165b5441634
      - sha256:992223c185f685e24730
      - sha256:9aadae94f94ebb7b02a8
    drafted: vbd3367b
drafted:
  - transaction-greenleaf-market-added
  - transaction-date-posted
  - split-groceries-added
  - split-checking-account-added
  - rest-of-household-kept
