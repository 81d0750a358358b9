format: 3
prompt: The water in Documents/cave.tmx is drawn over the walls. Reorder the layers so that Water sits between Ground and Walls, get rid of the Sketch layer, and rename the Things layer to Entities. Then save the map.
file: Documents/cave.tmx
goals:
  - says: Reorder the layers so that Water sits between Ground and Walls
    move: layer "Water"
    place: {after: layer "Ground", before: layer "Walls"}
  - says: get rid of the Sketch layer
    remove: layer "Sketch"
  - says: rename the Things layer to Entities
    set: objectgroup "Things"
    to: {name: Entities}
may_change: [nextlayerid]
context:
  - The water in Documents/cave.tmx is drawn over the walls.
  - Then save the map.
