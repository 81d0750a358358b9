format: 1
name: gimp-export
prompt: Scale Documents/banner.png to 200 by 150 pixels, flip it horizontally, and export the result as Documents/banner-small.png. Leave the original file unchanged.
checks:
  - id: banner-small-png-looks-right
    description: Documents/banner-small.png is 200x150 and looks as it did in the demonstration.
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: image_similar
    file: Documents/banner-small.png
    format: image
    tolerance: 8
    size: [200, 150]
    grid:
      - "28a046ff 28a046ff 28a046ff 28a046ff 28a046ff 28a046ff 8d5b35ff d22828ff d22828ff d22828ff d22828ff d22828ff d22828ff d22828ff d22828ff d22828ff"
      - "28a046ff 28a046ff 28a046ff 28a046ff 28a046ff 28a046ff 8d5b35ff d22828ff d22828ff d22828ff d22828ff d22828ff d94e4eff df6868ff dc5c5cff d22828ff"
      - "28a046ff 28a046ff 28a046ff 28a046ff 28a046ff 28a046ff 8d5b35ff d22828ff d22828ff d22828ff d22828ff d22828ff eca8a8ff ffffffff f6d6d6ff d22828ff"
      - "28a046ff 28a046ff 28a046ff 28a046ff 28a046ff 28a046ff 8d5b35ff d22828ff d22828ff d22828ff d22828ff d22828ff e68d8dff f5d2d2ff eeb1b1ff d22828ff"
      - "28a046ff 28a046ff 28a046ff 28a046ff 28a046ff 28a046ff 8d5b35ff d22828ff d22828ff d22828ff d22828ff d22828ff d22828ff d22828ff d22828ff d22828ff"
      - "28a046ff 28a046ff 28a046ff 28a046ff 28a046ff 28a046ff 8d5b35ff d22828ff d22828ff d22828ff d22828ff d22828ff d22828ff d22828ff d22828ff d22828ff"
      - "9ab635ff 9ab635ff 9ab635ff 9ab635ff 9ab635ff 9ab635ff 867163ff 753e83ff 753e83ff 753e83ff 753e83ff 753e83ff 753e83ff 753e83ff 753e83ff 753e83ff"
      - f0c828ff f0c828ff f0c828ff f0c828ff f0c828ff f0c828ff 7d8387ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff
      - f0c828ff f0c828ff f0c828ff f0c828ff f0c828ff f0c828ff 7d8387ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff
      - f0c828ff f0c828ff f0c828ff f0c828ff f0c828ff f0c828ff 7d8387ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff
      - f0c828ff f0c828ff f0c828ff f0c828ff f0c828ff f0c828ff 7d8387ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff
      - f0c828ff f0c828ff f0c828ff f0c828ff f0c828ff f0c828ff 7d8387ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff
      - f0c828ff f0c828ff f0c828ff f0c828ff f0c828ff f0c828ff 7d8387ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff
      - f0c828ff f0c828ff f0c828ff f0c828ff f0c828ff f0c828ff 7d8387ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff
      - f0c828ff f0c828ff f0c828ff f0c828ff f0c828ff f0c828ff 7d8387ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff
      - f0c828ff f0c828ff f0c828ff f0c828ff f0c828ff f0c828ff 7d8387ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff 2850c8ff
    drafted: vc4f49f2
  - id: banner-png-kept
    description: Documents/banner.png is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/banner.png
    format: other
    expect: {size: 4988, sha256: "sha256:6e4f4265a9c035b45bf5"}
    drafted: vd6d85a9
drafted: [banner-small-png-looks-right, banner-png-kept]
