format: 3
prompt: Pictures/sign.png was scanned sideways. Rotate it so that the text reads normally, scale the whole picture down to 300 x 200 pixels, and save it as Pictures/sign-small.png. Keep the original untouched.
goals:
  - says: Rotate it so that the text reads normally, scale the whole picture down to 300 x 200 pixels, and save it as Pictures/sign-small.png
    add: file
    with: {path: Pictures/sign-small.png, width: 300, height: 200, pixels: done}
  - says: Keep the original untouched
    holds: Pictures/sign.png
    is: seed
context:
  - Pictures/sign.png was scanned sideways.
