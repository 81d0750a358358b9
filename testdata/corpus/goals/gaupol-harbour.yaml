format: 3
name: gaupol-harbour
prompt: "The subtitles in Videos/harbour.en.srt come up too early. In Gaupol, make all of them 1.5 seconds later. The captain's name is also misspelled: it should be \"Orlund\" wherever it says \"Orlen\". And please remove the subtitle that advertises QuickSubs. Save the file when you are done."
file: Videos/harbour.en.srt
goals:
  - says: [make all of them 1.5 seconds later, it should be "Orlund", remove the subtitle that advertises QuickSubs]
    set: Videos/harbour.en.srt
    to: {lines: done}
context: ["The subtitles in Videos/harbour.en.srt come up too early.", "Save the file when you are done."]
