format: 3
prompt: VLC keeps asking whether I want to continue playback where I left off; set that to Never. I also don't want its icon in the system tray, and it should allow only one instance at a time. Save the preferences (they live in .config/vlc/vlcrc).
file: .config/vlc/vlcrc
goals:
  - says: continue playback where I left off; set that to Never
    set: qt/qt-continue
    to: 0
  - says: I also don't want its icon in the system tray
    set: qt/qt-system-tray
    to: false
  - says: it should allow only one instance at a time
    set: core/one-instance
    to: true
may_change: [freetype*, x264*, core/aout*, core/vout*]   # VLC writes these out once their pages have been opened
context:
  - Save the preferences (they live in .config/vlc/vlcrc).
