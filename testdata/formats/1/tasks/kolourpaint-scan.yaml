format: 1
name: kolourpaint-scan
prompt: Pictures/sign.png was scanned sideways. Rotate it so that the text reads normally, scale the whole picture down to 300 x 200 pixels, and save it as Pictures/sign-small.png. Keep the original untouched.
checks:
  - id: sign-small-png-looks-right
    description: Pictures/sign-small.png is 300x200 and looks as it did in the demonstration.
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: image_similar
    file: Pictures/sign-small.png
    format: image
    tolerance: 8
    size: [300, 200]
    grid:
      - f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff
      - f4efe2ff f4efe2ff efdcc1ff ebcba6ff f3eddeff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff
      - f4efe2ff eed7b9ff da842fff d9822bff e2a465ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff
      - f4efe2ff e1a464ff d9822bff d9822bff d9822bff efdbc0ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff
      - f4efe2ff dc9042ff d9822bff d9822bff d9822bff eac69dff d0ccc1ff d6d1c6ff e3ded2ff cecabfff e6e1d5ff eae5d9ff c9c5bbff f4efe2ff f4efe2ff f4efe2ff
      - f4efe2ff dd9348ff d9822bff d9822bff d9822bff ebcaa4ff cfcbc0ff a5a29aff bbb7aeff aeaaa2ff a4a199ff a7a49cff aba89fff f4efe2ff f4efe2ff f4efe2ff
      - f4efe2ff e4b079ff d9822bff d9822bff da842fff f1e5d1ff dad5caff dbd7cbff d1cdc2ff e2ddd1ff cdc9beff e0dbd0ff c8c4baff f4efe2ff f4efe2ff f4efe2ff
      - f4efe2ff f2e5d2ff de964dff da8631ff e9c398ff f4efe2ff cecabfff cecac0ff b6b2a9ff d8d4c9ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff
      - f4efe2ff f4efe2ff f4efe2ff f3eddfff f4efe2ff f4efe2ff cecabfff c0bcb3ff a09d95ff 9e9b93ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff
      - f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff dedaceff dbd7ccff ded9ceff dbd7cbff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff
      - f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff
      - f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff f4efe2ff
      - d3d9c9ff d3d9c9ff d3d9c9ff d3d9c9ff d3d9c9ff d3d9c9ff d3d9c9ff d3d9c9ff d3d9c9ff d3d9c9ff d3d9c9ff d3d9c9ff d3d9c9ff d3d9c9ff d3d9c9ff d3d9c9ff
      - "2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff"
      - "2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff"
      - "2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff 2b6a4dff"
    drafted: v6772c05
  - id: resize-scale-scale-type
    description: The setting Resize Scale - ScaleType is 2.
    why: "Goal: the demonstration changed this, and the prompt speaks of it."
    kind: value_equals
    file: ".config/kolourpaintrc"
    format: ini
    pointer: /groups/General Settings/Resize Scale - ScaleType
    value: "2"
    drafted: vf7936f9
  - id: other-general-settings-settings-kept
    description: The other settings in General Settings are as they were.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: ".config/kolourpaintrc"
    format: ini
    pointer: /groups/General Settings
    partial: true
    expect: {First Time: "false"}
    drafted: v372241c
  - id: sign-png-kept
    description: Pictures/sign.png is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Pictures/sign.png
    format: other
    expect: {size: 13841, sha256: "sha256:0acb23706f3ec4e03fa7"}
    drafted: v3454160
drafted:
  - sign-small-png-looks-right
  - resize-scale-scale-type
  - other-general-settings-settings-kept
  - sign-png-kept
