format: 1
name: inkscape-recolour
prompt: In Documents/badge.svg, change the fill of the yellow circle ("sun") to pure red (#ff0000) and delete the grey square ("placeholder"). Save the drawing.
checks:
  - id: circle-fill
    description: The fill of the circle "sun" is "#ff0000".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: value_equals
    file: Documents/badge.svg
    format: xml
    pointer: /root/children/[name=g]/children/[name=circle]/style/fill
    value: "#ff0000"
    drafted: vbf1ef0b
  - id: rect-placeholder-removed
    description: The <g> element "Artwork" no longer has the rect "placeholder".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: member_count
    file: Documents/badge.svg
    format: xml
    pointer: /root/children/[name=g]/children
    matching: "[name=rect][@inkscape:label=placeholder]"
    equals: 0
    drafted: v4e541a2
  - id: rest-of-badge-kept
    description: The rest of Documents/badge.svg is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/badge.svg
    format: xml
    pointer: /root/children/[name=g]/children
    only: ["[name=circle]", "[name=path]", "[name=rect]"]
    except: ["**/attributes/style", "[name=circle]/style", "[name=rect][@inkscape:label=placeholder]"]
    expect: ["sha256:4be07ab218b94b7f4ee0", "sha256:07148cac8bb6810c3f78", "sha256:1d1ec274329a8cf0cdaa"]
    drafted: v524a457
  - id: other-circle-style-kept
    description: The other style properties of the circle "sun" are as they were.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/badge.svg
    format: xml
    pointer: /root/children/[name=g]/children/[name=circle]/style
    partial: true
    expect: {stroke: none}
    drafted: v4809d6f
drafted: [circle-fill, rect-placeholder-removed, rest-of-badge-kept, other-circle-style-kept]
