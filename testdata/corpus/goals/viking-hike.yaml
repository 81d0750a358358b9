format: 3
prompt: 'Please update Documents/hike.vik in Viking: rename the track "Ascent" to "North ridge", replace the comment of the "Footbridge" waypoint with "Closed until 15 May", and delete the waypoint "Old gate". Then save the file.'
file: Documents/hike.vik
goals:
  - says: rename the track "Ascent" to "North ridge"
    set: line[type=track][name=Ascent]
    to: {name: North ridge}
  - says: replace the comment of the "Footbridge" waypoint with "Closed until 15 May"
    set: line[type=waypoint][name=Footbridge]
    to: {comment: Closed until 15 May}
  - says: delete the waypoint "Old gate"
    remove: line[type=waypoint][name=Old gate]
may_change: ["line xmpp, ympp, lat, lon, metadatatime"]
context:
  - Then save the file.
