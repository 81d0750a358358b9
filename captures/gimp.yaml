name: gimp
command: [gimp, --no-splash, Documents/banner.png]
files:
  Documents/banner.png: files/banner.png
tasks:
  - name: export-small-banner
    prompt: >-
      Scale Documents/banner.png to 200 by 150 pixels, flip it horizontally, and export the result as
      Documents/banner-small.png. Leave the original file unchanged.
    goals:
      - says: >-
          Scale Documents/banner.png to 200 by 150 pixels, flip it horizontally, and export the result as
          Documents/banner-small.png
        add: file
        # Any method of scaling passes.
        with: {path: Documents/banner-small.png, width: 200, height: 150, pixels: {near: done, within: 32}}
    context: [Leave the original file unchanged.]
    steps:
      # The window opens before the image has loaded.
      - wait_window: {title: banner}
      # Image > Scale Image. The height follows the width.
      - key: Alt+i
      - key: s
      - wait_window: {title: Scale Image}
      - key: Alt+w
      - key: Control+a
      - type: "200\t"
      - key: Alt+s
      - wait_gone: {title: Scale Image}
      # Image > Transform > Flip Horizontally.
      - key: Alt+i
      - key: t
      - key: h
      - key: Control+Shift+e
      - wait_window: {title: Export Image}
      - key: Control+a
      - type: "banner-small.png\n"
      - wait_window: {title: Export Image as PNG}
      - key: Alt+e
      - wait_gone: {title: Export Image as PNG}
      - wait_file: Documents/banner-small.png
