# Each instance has an archive of its own, and clicks its own row of a GTK list. Each take begins by maximising the window.
name: archives
command: [xarchiver]
extra_packages: [zip, unzip]
tasks:
  - name: remove-an-invoice
    params:
      invoices: &invoices
        rows: {min: 5, max: 24}
        columns:
          buyer: {fake: last_name}
          due: {min: 20, max: 900}
      invoice: {row_of: invoices}
      other: {row_of: invoices}
    make: &make
      Documents/invoices.zip: {from: [files/invoices.py], params: [invoices], run: [python3, invoices.py]}
    command: [xarchiver, Documents/invoices.zip]
    prompt: Remove {{ invoice.buyer }}.txt from the archive Documents/invoices.zip.
    wordings:
      - The invoice for {{ invoice.buyer }} does not belong in Documents/invoices.zip. Delete it from that archive.
    file: Documents/invoices.zip
    goals:
      - says: Remove {{ invoice.buyer }}.txt from the archive
        remove: entry[path="{{ invoice.buyer }}.txt"]
    steps:
      - double_click: [640, 209]
      - click: {text: "{{ invoice.buyer }}.txt", role: table cell}
      - key: Delete
      - click: {text: OK, role: push button}
      - wait_file: Documents/invoices.zip
    other_routes:
      from-the-context-menu:
        - double_click: [640, 209]
        - right_click: {text: "{{ invoice.buyer }}.txt", role: table cell}
        - click: {text: Delete, role: menu item}
        - click: {text: OK, role: push button}
        - wait_file: Documents/invoices.zip
    near_misses:
      another-invoice:
        - double_click: [640, 209]
        - click: {text: "{{ other.buyer }}.txt", role: table cell}
        - key: Delete
        - click: {text: OK, role: push button}
        - wait_file: Documents/invoices.zip
  - name: mark-an-invoice
    params:
      invoices: *invoices
      invoice: {row_of: invoices}
      other: {row_of: invoices}
      mark: [paid, overdue, disputed, cancelled, sent]
    make: *make
    command: [xarchiver, Documents/invoices.zip]
    prompt: In the archive Documents/invoices.zip, rename {{ invoice.buyer }}.txt to {{ invoice.buyer }}-{{ mark }}.txt.
    wordings:
      - The file {{ invoice.buyer }}.txt inside Documents/invoices.zip should be called {{ invoice.buyer }}-{{ mark }}.txt. Please see to it.
    file: Documents/invoices.zip
    goals:
      - says: rename {{ invoice.buyer }}.txt to {{ invoice.buyer }}-{{ mark }}.txt
        set: entry[path="{{ invoice.buyer }}.txt"]
        to: {path: "{{ invoice.buyer }}-{{ mark }}.txt"}
    steps:
      - double_click: [640, 209]
      - click: {text: "{{ invoice.buyer }}.txt", role: table cell}
      - click: {text: Action, role: menu}
      - click: {text: Rename, role: menu item}
      - key: Control+a
      - type: "{{ invoice.buyer }}-{{ mark }}.txt\n"
      - wait_file: Documents/invoices.zip
    other_routes:
      from-the-context-menu:
        - double_click: [640, 209]
        - right_click: {text: "{{ invoice.buyer }}.txt", role: table cell}
        - click: {text: Rename, role: menu item}
        - key: Control+a
        - type: "{{ invoice.buyer }}-{{ mark }}.txt\n"
        - wait_file: Documents/invoices.zip
    near_misses:
      another-invoice:
        - double_click: [640, 209]
        - click: {text: "{{ other.buyer }}.txt", role: table cell}
        - click: {text: Action, role: menu}
        - click: {text: Rename, role: menu item}
        - key: Control+a
        - type: "{{ invoice.buyer }}-{{ mark }}.txt\n"
        - wait_file: Documents/invoices.zip
