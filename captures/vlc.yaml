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
