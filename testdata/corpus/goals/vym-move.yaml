format: 3
name: vym-move
prompt: "Update the office move mind map (Documents/move.vym) in VYM. The crates have been ordered, so put the green tick flag on \"Order crates\". We have no fax any more, so delete \"Cancel fax line\". Add a new branch \"Update website\" directly under \"Admin\", and save the map."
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
