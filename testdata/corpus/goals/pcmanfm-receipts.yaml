format: 3
prompt: 'Please tidy Documents/Inbox in the PCManFM file manager: make a folder "Receipts" there and move receipt-hotel.txt and receipt-taxi.txt into it, add that folder to the bookmarks under the name "Receipts", and rename scan0042.txt to lease.txt. Confirm each dialog so that the changes are saved.'
goals:
  - says: make a folder "Receipts" there
    add: folder
    with: {path: Documents/Inbox/Receipts}
  - says: move receipt-hotel.txt and receipt-taxi.txt into it
    move: [Documents/Inbox/receipt-hotel.txt, Documents/Inbox/receipt-taxi.txt]
    into: Documents/Inbox/Receipts
  - says: add that folder to the bookmarks under the name "Receipts"
    file: .config/gtk-3.0/bookmarks
    add: line
    with: {text: {matches: 'file:///home/user/Documents/Inbox/Receipts/?( Receipts)?'}}
    place: any
  - says: rename scan0042.txt to lease.txt
    move: Documents/Inbox/scan0042.txt
    name: lease.txt
context:
  - Confirm each dialog so that the changes are saved.
