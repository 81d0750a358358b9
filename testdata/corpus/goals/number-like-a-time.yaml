format: 3
prompt: Add "Stores" to Documents/list.json, with the phone number 212-555-0142.
file: Documents/list.json
goals:
  - says: Add "Stores" to Documents/list.json, with the phone number 212-555-0142
    add: contact
    with: {name: Stores, phone: 2125550142}
