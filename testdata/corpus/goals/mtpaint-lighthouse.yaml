format: 3
name: mtpaint-lighthouse
prompt: "Pictures/lighthouse.png is lying on its side. In mtPaint, rotate it so that the lighthouse stands upright, scale it down to 300 pixels wide keeping its proportions, and save the result as lighthouse-web.png in the same folder. Leave the original file as it is."
goals:
  - says: rotate it so that the lighthouse stands upright, scale it down to 300 pixels wide
    add: file
    with: {path: Pictures/lighthouse-web.png, width: 300, height: 200, pixels: done}
context: ["Pictures/lighthouse.png is lying on its side.", "Leave the original file as it is."]
