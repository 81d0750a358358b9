name: vym
command: [vym, Documents/move.vym]
files:
  Documents/move.vym: files/move.vym
# Set a flag, clear it and save, so that the seed is as VYM writes it.
setup:
  - click: [940, 462]
  - click: [113, 152]
  - click: [113, 152]
  - click: [655, 556]
  - key: Control+s
  - wait_file: Documents/move.vym
tasks:
  - name: update-the-map
    prompt: >-
      Update the office move mind map (Documents/move.vym) in VYM. The crates have been ordered, so put the green tick
      flag on "Order crates". We have no fax any more, so delete "Cancel fax line". Add a new branch "Update website"
      directly under "Admin", and save the map.
    file: Documents/move.vym
    goals:
      - {says: put the green tick flag on "Order crates", set: "branch[heading=Order crates]", to: {standardflag: hook-green}}
      - {says: delete "Cancel fax line", remove: "branch[heading=Cancel fax line]"}
      - {says: Add a new branch "Update website", add: branch, with: {heading: Update website, standardflag: none}, place: {in: "branch[heading=Admin]"}}
    may_change:
      - entry[path=map.xml] select, mapZoomFactor, mapRotationAngle, date, branchCount
      - entry[path~'flags/.*']
      - branch relPosX, relPosY, uuid
    context: ["Update the office move mind map (Documents/move.vym) in VYM."]
    steps:
      # Select "Order crates", and press the green tick.
      - click: [940, 462]
      - click: [113, 152]
      # Delete "Cancel fax line".
      - click: [900, 684]
      - key: Delete
      # Add a branch under "Admin".
      - click: [560, 653]
      - key: a
      - type: "Update website\n"
      - key: Control+s
      - wait_file: Documents/move.vym
    other_routes:
      sibling-and-cut:
        - click: [445, 637]
        - key: Shift+a
        - type: "Update website\n"
        - click: [900, 684]
        - key: Control+x
        - click: [940, 462]
        - click: [113, 152]
        - click: [148, 112]
        - wait_file: Documents/move.vym
    near_misses:
      one-level-too-deep:
        - click: [940, 462]
        - click: [113, 152]
        - click: [900, 684]
        - key: Delete
        - click: [445, 637]
        - key: a
        - type: "Update website\n"
        - key: Control+s
        - wait_file: Documents/move.vym
