format: 3
prompt: Please update our equipment list, Documents/equipment.trln, in TreeLine. Camera B's Holder is now Oriel. Move the Tripod from Studio to Store room, keeping its details. And add a new item under Studio with Name "Boom arm", Serial "BA-6408" and Holder "Imke". Save the file.
file: Documents/equipment.trln
goals:
  - says: Camera B's Holder is now Oriel
    set: node "Camera B"
    to: {Holder: Oriel}
  - says: Move the Tripod from Studio to Store room, keeping its details
    move: node "Tripod"
    into: node "Store room"
  - says: add a new item under Studio with Name "Boom arm", Serial "BA-6408" and Holder "Imke"
    add: node
    with: {format: ITEM, Name: Boom arm, Serial: BA-6408, Holder: Imke}
    place: {in: node "Studio"}
may_change: [properties/tlversion]
context:
  - Please update our equipment list, Documents/equipment.trln, in TreeLine.
  - Save the file.
