format: 3
name: nemo-flat-papers
prompt: "Get my flat paperwork together. Make a folder called Flat in Documents. Move the signed lease and scan0042.txt there from Downloads, and rename the scan to inventory.txt. Put a copy of the March statement from Documents/Bank in there as well, and add the Flat folder to my bookmarks in Nemo."
goals:
  - {says: Make a folder called Flat in Documents, add: folder, with: {path: Documents/Flat}}
  - {says: Move the signed lease, move: Downloads/lease-signed.txt, into: Documents/Flat, name: seed}
  - {says: rename the scan to inventory.txt, move: Downloads/scan0042.txt, into: Documents/Flat, name: inventory.txt}
  - says: Put a copy of the March statement from Documents/Bank in there as well
    add: file
    with: {path: {matches: 'Documents/Flat/statement-march[^/]*\.csv'}}
    from: Documents/Bank/statement-march.csv
  - says: add the Flat folder to my bookmarks in Nemo
    check: {kind: text_matches, file: .config/gtk-3.0/bookmarks, pattern: '^file:///home/user/Documents/Flat/?( .*)?$'}
    answers_for: [.config/gtk-3.0/bookmarks]
context:
  - "Get my flat paperwork together."
