format: 3
prompt: The mounting plate in Documents/plate.dxf is missing its fourth hole. Draw a circle 8 mm in diameter, centred at (105, 65), on the Holes layer. Then delete the Guides layer along with everything on it, and save the drawing.
file: Documents/plate.dxf
goals:
  - says: Draw a circle 8 mm in diameter, centred at (105, 65), on the Holes layer
    add: entity
    with: {kind: circle, layer: Holes, x: 105, y: 65, radius: 4}
  - says: delete the Guides layer along with everything on it
    remove: [layer "Guides", "entity[layer=Guides]"]
    count: 3
may_change: [layer order]
context:
  - The mounting plate in Documents/plate.dxf is missing its fourth hole.
