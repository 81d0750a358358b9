name: gaupol
command: [gaupol, Videos/harbour.en.srt]
files:
  Videos/harbour.en.srt: files/harbour.en.srt
  Videos/trailer.en.srt: files/trailer.en.srt
# Save once, so that the seed is as Gaupol writes it.
setup:
  - key: Control+s
  - wait_file: Videos/harbour.en.srt
tasks:
  - name: delay-the-subtitles
    prompt: >-
      The subtitles in Videos/harbour.en.srt come up too early. In Gaupol, make all of them 1.5 seconds later. The
      captain's name is also misspelled: it should be "Orlund" wherever it says "Orlen". And please remove the subtitle
      that advertises QuickSubs. Save the file when you are done.
    file: Videos/harbour.en.srt
    goals:
      - says: [make all of them 1.5 seconds later, it should be "Orlund", remove the subtitle that advertises QuickSubs]
        set: Videos/harbour.en.srt
        to: {lines: done}
    context: ["The subtitles in Videos/harbour.en.srt come up too early.", "Save the file when you are done."]
    steps:
      # Delete the advert.
      - click: [400, 278]
      - key: Delete
      # Replace All.
      - key: Control+h
      - type: Orlen
      - click: [280, 330]
      - key: Control+a
      - type: Orlund
      - click: [588, 278]
      - key: Escape
      # Tools > Shift Positions.
      - click: [300, 32]
      - click: [360, 184]
      - wait_window: {title: Shift}
      - type: "1.5\t"
      - click: [472, 101]
      - wait_gone: {title: Shift}
      - key: Control+s
      - wait_file: Videos/harbour.en.srt
    other_routes:
      undo-and-select:
        - click: [400, 224]
        - key: Delete
        - key: Control+z
        - key: Control+h
        - type: Orlen
        - click: [280, 330]
        - key: Control+a
        - type: Orlund
        - click: [588, 278]
        - key: Escape
        - click: [400, 278]
        - key: Delete
        - click: [400, 126]
        - click: [300, 32]
        - click: [360, 184]
        - wait_window: {title: Shift}
        - type: "1.5\t"
        - click: [222, 310]
        - click: [472, 101]
        - wait_gone: {title: Shift}
        - key: Control+s
        - wait_file: Videos/harbour.en.srt
    near_misses:
      one-name-left:
        - click: [400, 160]
        - key: Enter
        - key: Control+a
        - type: Captain Orlund has fished here
        - key: Shift+Enter
        - type: "for forty years.\n"
        - click: [400, 278]
        - key: Delete
        - click: [300, 32]
        - click: [360, 184]
        - wait_window: {title: Shift}
        - type: "1.5\t"
        - click: [472, 101]
        - wait_gone: {title: Shift}
        - key: Control+s
        - wait_file: Videos/harbour.en.srt
