format: 1
name: number-like-a-time
prompt: Add "Stores" to Documents/list.json, with the phone number 212-555-0142.
checks:
  - id: contact-stores-added
    description: Documents/list.json has exactly one contact with name "Stores".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: member_count
    file: Documents/list.json
    format: json
    pointer: /contacts
    matching: "[name=Stores]"
    equals: 1
    drafted: v8888198
  - id: rest-of-list-kept
    description: The rest of Documents/list.json is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/list.json
    format: json
    except: ["contacts/[name=Stores]"]
    expect: {contacts: [{name: Front desk, phone: 2025550111}, {name: Workshop, phone: 2025550178}]}
    drafted: vb5548a9
drafted: [contact-stores-added, rest-of-list-kept]
