name: grisbi
command: [grisbi, Documents/home.gsb]
files:
  Documents/home.gsb: files/home.gsb
tasks:
  - name: fix-the-account
    prompt: >-
      Please fix up the current account in my Grisbi file, Documents/home.gsb. The Greenleaf Grocers payment on 18
      November 2026 was really 38.50. The Corner Cinema payment got entered twice, so delete one of the two. And enter a
      payment I forgot: 12.90 to Pedal Works on 27 November 2026, in the Transport category. Then save the file.
    file: Documents/home.gsb
    goals:
      - {says: was really 38.50, set: "Transaction[Dt=11/18/2026]", to: {Am: -38.5}}
      - {says: delete one of the two, remove: "Transaction[Nb=7]"}
      - says: 12.90 to Pedal Works on 27 November 2026
        add: Transaction
        # Accounts, payees and categories go by number: payee 3 is Pedal Works, and category 3 is Transport.
        with: {Ac: 1, Dt: 11/27/2026, Am: -12.9, Pa: 3, Ca: 3, Sca: 0, Cu: 1}
        place: any
    may_change:
      - Transaction Nb, order
      - {named: [width, selected, zoom, scroll, modified]}
    context: ["Please fix up the current account in my Grisbi file, Documents/home.gsb.", "Then save the file."]
    steps:
      - {if_window: {title: ''}, then: [{key: Escape}, {wait_gone: {title: ''}}]}
      # Open the account, and maximise the window.
      - click: [150, 143]
      - double_click: [520, 19]
      # Correct the amount.
      - double_click: [700, 319]
      - click: [1000, 692]
      - key: Control+a
      - type: "38.50"
      - click: [1226, 766]
      # Delete the second cinema payment.
      - click: [700, 365]
      - click: [516, 150]
      # Enter the new payment.
      - key: Control+t
      - key: Control+a
      - type: "11/27/2026\tPedal Works\t"
      - click: [1000, 692]
      - key: Control+a
      - type: "12.90"
      - click: [700, 726]
      - key: Control+a
      - type: "Transport\t"
      - click: [1226, 766]
      - key: Escape
      - key: Control+s
      - wait_window: {title: ''}
      - click: [730, 467]
      - wait_file: Documents/home.gsb
    other_routes:
      reverse-order:
        - {if_window: {title: ''}, then: [{key: Escape}, {wait_gone: {title: ''}}]}
        - click: [150, 143]
        - double_click: [520, 19]
        - key: Control+t
        - key: Control+a
        - type: "11/27/2026\tPedal Works\t"
        - click: [1000, 692]
        - key: Control+a
        - type: "12.90"
        - click: [700, 726]
        - key: Control+a
        - type: "Transport\t"
        - click: [1226, 766]
        - key: Escape
        - click: [700, 342]
        - click: [516, 150]
        - double_click: [700, 319]
        - click: [1000, 692]
        - key: Control+a
        - type: "38.50"
        - click: [1226, 766]
        - key: Control+s
        - wait_window: {title: ''}
        - click: [730, 467]
        - wait_file: Documents/home.gsb
    near_misses:
      wrong-grocery-row:
        - {if_window: {title: ''}, then: [{key: Escape}, {wait_gone: {title: ''}}]}
        - click: [150, 143]
        - double_click: [520, 19]
        - double_click: [700, 388]
        - click: [1000, 692]
        - key: Control+a
        - type: "38.50"
        - click: [1226, 766]
        - click: [700, 365]
        - click: [516, 150]
        - key: Control+t
        - key: Control+a
        - type: "11/27/2026\tPedal Works\t"
        - click: [1000, 692]
        - key: Control+a
        - type: "12.90"
        - click: [700, 726]
        - key: Control+a
        - type: "Transport\t"
        - click: [1226, 766]
        - key: Escape
        - key: Control+s
        - wait_window: {title: ''}
        - click: [730, 467]
        - wait_file: Documents/home.gsb
