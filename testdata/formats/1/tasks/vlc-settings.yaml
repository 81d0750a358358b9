format: 1
name: vlc-settings
prompt: VLC keeps asking whether I want to continue playback where I left off; set that to Never. I also don't want its icon in the system tray, and it should allow only one instance at a time. Save the preferences (they live in .config/vlc/vlcrc).
checks:
  - id: no-qt-system-tray-1
    description: ".config/vlc/vlcrc has no line that reads \"#qt-system-tray=1\"."
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: line_count
    file: ".config/vlc/vlcrc"
    exact: "#qt-system-tray=1"
    equals: 0
    drafted: v1eb63e1
  - id: no-one-instance-0
    description: ".config/vlc/vlcrc has no line that reads \"#one-instance=0\"."
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: line_count
    file: ".config/vlc/vlcrc"
    exact: "#one-instance=0"
    equals: 0
    drafted: v01177df
  - id: has-qt-system-tray-0
    description: ".config/vlc/vlcrc has exactly one line that reads \"qt-system-tray=0\"."
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: line_count
    file: ".config/vlc/vlcrc"
    exact: qt-system-tray=0
    equals: 1
    drafted: v074fb8c
  - id: place-of-qt-system-tray-0
    description: The line "qt-system-tray=0" comes right after "# Systray icon (boolean)".
    why: "Goal: the demonstration changed this, and the prompt speaks of it."
    kind: text_contains
    file: ".config/vlc/vlcrc"
    format: text
    pointer: /lines
    value: "# Systray icon (boolean) qt-system-tray=0"
    normalize_whitespace: true
    drafted: vb6deb3e
  - id: has-one-instance-1
    description: ".config/vlc/vlcrc has exactly one line that reads \"one-instance=1\"."
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: line_count
    file: ".config/vlc/vlcrc"
    exact: one-instance=1
    equals: 1
    drafted: vf042fb5
  - id: place-of-one-instance-1
    description: The line "one-instance=1" comes right after "# Allow only one running instance (boolean)".
    why: "Goal: the demonstration changed this, and the prompt speaks of it."
    kind: text_contains
    file: ".config/vlc/vlcrc"
    format: text
    pointer: /lines
    value: "# Allow only one running instance (boolean) one-instance=1"
    normalize_whitespace: true
    drafted: v6b70055
  - id: rest-of-vlcrc-kept
    description: The rest of .config/vlc/vlcrc is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: ".config/vlc/vlcrc"
    format: text
    pointer: /lines
    except:
      - "[=]"
      - "[=#qt-system-tray=1]"
      - "[=#one-instance=0]"
      - "[=qt-system-tray=0]"
      - "[=one-instance=1]"
      - "[=#qt-continue=1]"
      - "[=qt-continue=0]"
    expect: sha256:19defae45ef7df4f0b50
    drafted: vff90613
drafted:
  - no-qt-system-tray-1
  - no-one-instance-0
  - has-qt-system-tray-0
  - place-of-qt-system-tray-0
  - has-one-instance-1
  - place-of-one-instance-1
  - rest-of-vlcrc-kept
