name: easytag
command: [easytag, Music]
files:
  Music: files/salt-roads
# Do not ask before each file is written.
dconf: {/org/gnome/easytag/confirm-write-tags: 'false'}
# Save every file, so that the seed is as EasyTAG writes it.
setup:
  - click: [430, 212]
  - key: Control+a
  - key: Control+s
  - wait_file: Music/05-ember.mp3
tasks:
  - name: fix-the-tags
    prompt: >-
      Please fix some tags in my Music folder with EasyTAG. The song titled "Track 3" is really called "Winter Ferry",
      "North Pier" should have Mira Velt as its artist, and the year of all the songs on the album "Salt Roads" should
      be 2019. Keep the file names as they are, and save the changes.
    goals:
      - {says: is really called "Winter Ferry", file: Music/03-track.mp3, set: tags/title, to: Winter Ferry}
      - {says: should have Mira Velt as its artist, file: Music/04-north-pier.mp3, set: tags/artist, to: Mira Velt}
      - {says: should be 2019, file: Music/01-low-tide.mp3, set: tags/date, to: 2019}
      - {says: should be 2019, file: Music/02-paper-boats.mp3, set: tags/date, to: 2019}
      - {says: should be 2019, file: Music/03-track.mp3, set: tags/date, to: 2019}
      - {says: should be 2019, file: Music/04-north-pier.mp3, set: tags/date, to: 2019}
    context: ["Please fix some tags in my Music folder with EasyTAG.", "Keep the file names as they are, and save the changes."]
    steps:
      # The title of the third song.
      - click: [430, 235]
      - click: [1000, 295]
      - key: Control+a
      - type: Winter Ferry
      # The artist of the fourth.
      - click: [430, 258]
      - click: [1000, 331]
      - key: Control+a
      - type: Mira Velt
      # Select the first four, and give them all the year.
      - click: [430, 189]
      - {click: [430, 258], hold: Shift}
      - click: [850, 439]
      - key: Control+a
      - type: "2019"
      - click: [873, 439]
      # Save all.
      - click: [430, 189]
      - key: Control+a
      - key: Control+s
      - wait_file: Music/04-north-pier.mp3
    other_routes:
      file-by-file:
        - click: [430, 258]
        - click: [1000, 331]
        - key: Control+a
        - type: Mira Velt
        - click: [850, 439]
        - key: Control+a
        - type: "2019"
        - key: Control+s
        - click: [430, 235]
        - click: [1000, 295]
        - key: Control+a
        - type: Winter Ferry
        - click: [850, 439]
        - key: Control+a
        - type: "2019"
        - key: Control+s
        - click: [430, 212]
        - click: [850, 439]
        - key: Control+a
        - type: "2019"
        - key: Control+s
        - click: [430, 189]
        - click: [850, 439]
        - key: Control+a
        - type: "2019"
        - click: [587, 78]
        - wait_file: Music/01-low-tide.mp3
    near_misses:
      album-artist:
        - click: [430, 235]
        - click: [1000, 295]
        - key: Control+a
        - type: Winter Ferry
        - click: [430, 258]
        - click: [1000, 367]
        - key: Control+a
        - type: Mira Velt
        - click: [430, 189]
        - {click: [430, 258], hold: Shift}
        - click: [850, 439]
        - key: Control+a
        - type: "2019"
        - click: [873, 439]
        - click: [430, 189]
        - key: Control+a
        - key: Control+s
        - wait_file: Music/04-north-pier.mp3
