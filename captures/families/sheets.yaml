# Each instance has a workbook of its own, which LibreOffice converts from a template.
name: sheets
command: [soffice, --calc]
files:
  .config/libreoffice/4/user/registrymodifications.xcu: ../files/libreoffice-settings.xcu
tasks:
  - name: chase-the-largest-debt
    params:
      customers:
        rows: {min: 6, max: 24}
        columns:
          name: {fake: company}
          city: {fake: city}
          owed: {min: 20, max: 4000, decimals: 2}
      top: {expr: 'customers | highest(by="owed")'}
      least: {expr: 'customers | lowest(by="owed")'}
      action: [Call, Write, Visit, Remind, Escalate]
    make:
      Documents/customers.xlsx:
        from: [files/customers.fods.tera]
        run: [soffice, --headless, --convert-to, xlsx, customers.fods]
    command: [soffice, Documents/customers.xlsx]
    prompt: >-
      In Documents/customers.xlsx, put {{ action }} under Action for the customer who owes the most. Save it, keeping the
      Excel format.
    file: Documents/customers.xlsx
    goals:
      - says: put {{ action }} under Action for the customer who owes the most
        set: Customers!D{{ top.position + 1 }}
        to: {value: "{{ action }}"}
    may_change: [{polish: edited}]
    context: ["Save it, keeping the Excel format."]
    steps:
      - key: Control+Home
      - key: "{{ 'ArrowDown' | times(n=top.position) }}"
      - type: "\t\t\t{{ action }}\n"
      - key: Control+s
      - wait_window: {title: Confirm File Format}
      - key: Enter
      - wait_gone: {title: Confirm File Format}
      - wait_file: Documents/customers.xlsx
    other_routes:
      from-the-end-and-in-bold:
        - key: Control+End
        - key: "{{ 'ArrowUp' | times(n=customers | length - top.position) }}"
        - key: Control+b
        - type: "{{ action }}\n"
        - key: Control+s
        - wait_window: {title: Confirm File Format}
        - key: Enter
        - wait_gone: {title: Confirm File Format}
        - wait_file: Documents/customers.xlsx
    near_misses:
      the-smallest-debt:
        - key: "Control+Home {{ 'ArrowDown' | times(n=least.position) }}"
        - type: "\t\t\t{{ action }}\n"
        - key: Control+s
        - wait_window: {title: Confirm File Format}
        - key: Enter
        - wait_gone: {title: Confirm File Format}
        - wait_file: Documents/customers.xlsx
  - name: work-out-the-orders
    params:
      orders:
        rows: {min: 4, max: 15}
        columns:
          buyer: {fake: last_name}
          crates: {min: 2, max: 40}
          price: {min: 3, max: 90, decimals: 2}
      last: {expr: orders | length + 1}
    make:
      Documents/orders.ods:
        from: [files/orders.csv.tera]
        run: [soffice, --headless, --convert-to, ods, orders.csv]
    command: [soffice, Documents/orders.ods]
    prompt: >-
      In Documents/orders.ods, work out each order's Amount with a formula, as Crates times Price. Right under the last
      amount, add them all up with a formula. Save it.
    file: Documents/orders.ods
    goals:
      - says: work out each order's Amount with a formula, as Crates times Price
        set: orders!D2:D{{ last }}
        to: {value: done}
        follows: ["orders!B2:C{{ last }}"]
      - says: Right under the last amount, add them all up with a formula
        set: orders!D{{ last + 1 }}
        to: {value: done}
        follows: ["orders!D2:D{{ last }}"]
    may_change: [{polish: edited}, {set: "orders!A{{ last + 1 }}:C{{ last + 1 }}", to: {value: {one_of: [none, {contains: total}]}}}]
    context: [Save it.]
    steps:
      - key: "Control+Home ArrowDown {{ 'ArrowRight' | times(n=3) }}"
      - type: "{% for order in orders %}=B{{ order.position + 1 }}*C{{ order.position + 1 }}\n{% endfor %}"
      - type: "=SUM(D2:D{{ last }})\n"
      - key: Control+s
      - wait_file: Documents/orders.ods
    other_routes:
      all-at-once:
        - key: "Control+End {{ 'Shift+ArrowUp' | times(n=last - 2) }}"
        - type: "=C{{ last }}*B{{ last }}"
        - key: Alt+Enter
        - key: Control+End
        - key: ArrowDown
        - type: "=SUMPRODUCT(D2:D{{ last }})\n"
        - key: Control+s
        - wait_file: Documents/orders.ods
    near_misses:
      one-row-short:
        - key: "Control+Home ArrowDown {{ 'ArrowRight' | times(n=3) }}"
        - type: "{% for order in orders %}=B{{ order.position + 1 }}*C{{ order.position + 1 }}\n{% endfor %}"
        - type: "=SUM(D2:D{{ last - 1 }})\n"
        - key: Control+s
        - wait_file: Documents/orders.ods
  - name: add-overtime
    params:
      staff:
        rows: {min: 6, max: 24}
        columns:
          name: {fake: name}
          team: [Kitchen, Front desk, Garden, Laundry]
          hours: {min: 8, max: 40}
      person: {row_of: staff}
      extra: {min: 2, max: 9}
    make:
      Documents/staff.xlsx:
        from: [files/staff.csv.tera]
        run: [soffice, --headless, --convert-to, xlsx, staff.csv]
    command: [soffice, Documents/staff.xlsx]
    prompt: >-
      {{ person.name }} worked {{ extra }} hours more than Documents/staff.xlsx says. Correct the hours, and save it,
      keeping the Excel format.
    file: Documents/staff.xlsx
    goals:
      - says: ["{{ person.name }} worked {{ extra }} hours more", Correct the hours]
        set: staff!C{{ person.position + 1 }}
        to: {value: "{{ person.hours + extra }}"}
    may_change: [{polish: edited}]
    steps:
      - key: "Control+Home {{ 'ArrowDown' | times(n=person.position) }}"
      - type: "\t\t{{ person.hours + extra }}\n"
      - key: Control+s
      - wait_window: {title: Confirm File Format}
      - key: Enter
      - wait_gone: {title: Confirm File Format}
      - wait_file: Documents/staff.xlsx
    other_routes:
      with-a-formula:
        - key: Control+Home
        - key: "{{ 'ArrowDown' | times(n=person.position) }}"
        - type: "\t\t={{ person.hours }}+{{ extra }}\n"
        - key: Control+s
        - wait_window: {title: Confirm File Format}
        - key: Enter
        - wait_gone: {title: Confirm File Format}
        - wait_file: Documents/staff.xlsx
    near_misses:
      with-the-team-wiped:
        - key: "Control+Home {{ 'ArrowDown' | times(n=person.position) }} ArrowRight Delete"
        - type: "\t{{ person.hours + extra }}\n"
        - key: Control+s
        - wait_window: {title: Confirm File Format}
        - key: Enter
        - wait_gone: {title: Confirm File Format}
        - wait_file: Documents/staff.xlsx
