name: vlc
base: debian:13
extra_packages: [vlc]
command: [vlc]
files:
  # Turns off the first-run question, and look-ups on the network.
  .config/vlc/vlcrc: files/vlcrc
tasks:
  - name: one-instance-no-resume
    prompt: >-
      In VLC's preferences, turn on "Allow only one instance", set "Continue playback?" to Never, and save. Leave the
      other preferences as they are.
    file: .config/vlc/vlcrc
    goals:
      - {says: turn on "Allow only one instance", set: core/one-instance, to: true}
      - {says: 'set "Continue playback?" to Never', set: qt/qt-continue, to: 0}
    # The first save writes out the default of every other preference.
    may_change: [{as_done: .config/vlc/vlcrc}]
    context: [Leave the other preferences as they are.]
    examples:
      - {expect: fail, set: {core/play-and-exit: 1}}
    steps:
      - key: Control+p
      - wait_window: {title: Preferences}
      - {click: [40, 464], in: {title: Preferences}}
      # Open the list, and choose by its first letter.
      - {click: [570, 546], in: {title: Preferences}}
      - type: "n\n"
      - key: Alt+s
      - wait_gone: {title: Preferences}
      - wait_file: .config/vlc/vlcrc
    near_misses:
      # Leaves "Continue playback?" at Ask.
      one-instance-only:
        - key: Control+p
        - wait_window: {title: Preferences}
        - {click: [40, 464], in: {title: Preferences}}
        - key: Alt+s
        - wait_gone: {title: Preferences}
        - wait_file: .config/vlc/vlcrc
