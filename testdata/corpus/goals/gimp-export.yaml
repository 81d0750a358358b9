format: 3
prompt: Scale Documents/banner.png to 200 by 150 pixels, flip it horizontally, and export the result as Documents/banner-small.png. Leave the original file unchanged.
goals:
  - says: Scale Documents/banner.png to 200 by 150 pixels, flip it horizontally, and export the result as Documents/banner-small.png
    add: file
    with: {path: Documents/banner-small.png, width: 200, height: 150, pixels: done}
  - says: Leave the original file unchanged
    holds: Documents/banner.png
    is: seed
