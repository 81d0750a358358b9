name: chromium
base: debian:13
extra_packages: [chromium]
command: [chromium, --no-first-run, --no-default-browser-check, --disable-background-networking, "about:blank"]
files:
  # Turns off usage reports.
  .config/chromium/Local State: files/chromium-local-state.json
tasks:
  - name: set-home-page
    prompt: In Chromium's settings, show the home button and have it open https://intranet.example.org/.
    file: .config/chromium/Default/Preferences
    goals:
      - {says: show the home button, set: browser/show_home_button, to: true}
      - says: have it open https://intranet.example.org/
        set: .config/chromium/Default/Preferences
        to: {homepage: {matches: 'https://intranet\.example\.org/?'}, homepage_is_newtabpage: false}
      # The bookmarks bar, the fonts and the zoom, which are on the same page, and what opens at the start.
      - says: In Chromium's settings
        holds: [bookmark_bar/show_on_all_tabs*, webkit/webprefs/*, partition/default_zoom_level*, session/*]
        is: seed
    # The longer Chromium runs, the more notes it keeps among its settings. So only those above are guarded.
    may_change: [.config/chromium]
    steps:
      - key: Control+l
      - type: "chrome://settings/appearance\n"
      - wait_window: {title: Appearance}
      # Turn on Show home button, then choose the custom address under it.
      - {click: [944, 359], in: {title: Appearance}}
      - key: Tab
      - key: ArrowDown
      - key: Tab
      - type: https://intranet.example.org/
      # The page drops an Enter that comes before it has checked the address.
      - key: Enter
      # Chromium writes its settings on a timer.
      - wait_file: .config/chromium/Default/Preferences
    near_misses:
      # Leaves the button on the New Tab page.
      button-only:
        - key: Control+l
        - type: "chrome://settings/appearance\n"
        - wait_window: {title: Appearance}
        - {click: [944, 359], in: {title: Appearance}}
        - wait_file: .config/chromium/Default/Preferences
