format: 1
name: tiled-level
prompt: The water in Documents/cave.tmx is drawn over the walls. Reorder the layers so that Water sits between Ground and Walls, get rid of the Sketch layer, and rename the Things layer to Entities. Then save the map.
checks:
  - id: objectgroup-name
    description: The name of the objectgroup "Things" is "Entities".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: value_equals
    file: Documents/cave.tmx
    format: xml
    pointer: /root/children/[name=objectgroup]/attributes/name
    value: Entities
    drafted: v00d2eaf
  - id: layer-order
    description: The layers come in the order "Ground", "Water", "Walls".
    why: "Goal: the demonstration changed this, and the prompt speaks of it."
    kind: unchanged
    file: Documents/cave.tmx
    format: xml
    pointer: /root/children
    only: ["[name=layer]/attributes/name"]
    expect: [{attributes: {name: Ground}}, {attributes: {name: Water}}, {attributes: {name: Walls}}]
    drafted: v121f01e
  - id: layer-sketch-removed
    description: Documents/cave.tmx no longer has the layer "Sketch".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: member_count
    file: Documents/cave.tmx
    format: xml
    pointer: /root/children
    matching: "[name=layer][@name=Sketch]"
    equals: 0
    drafted: v69cfe20
  - id: rest-of-cave-kept
    description: Apart from the task, Documents/cave.tmx has its 3 layers as before.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/cave.tmx
    format: xml
    pointer: /root/children
    only: ["[name=layer]", "[name=objectgroup]", "[name=tileset]"]
    except: ["**/attributes/id", "[name=objectgroup]/attributes/name", "[name=layer][@name=Sketch]"]
    any_order: true
    expect:
      - sha256:fd4dcfbdcb48022155ae
      - sha256:1fa3799b9a1879a1ff1b
      - sha256:48939f5d932ab244b5fb
      - sha256:9bed940581ff39fee570
      - sha256:c84d41ca34eb679ec50a
    drafted: vff531aa
  - id: tiles-png-kept
    description: Documents/tiles.png is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/tiles.png
    format: other
    expect: {size: 185, sha256: "sha256:22634988912acc09ffa2"}
    drafted: v991d131
drafted: [objectgroup-name, layer-order, layer-sketch-removed, rest-of-cave-kept, tiles-png-kept]
