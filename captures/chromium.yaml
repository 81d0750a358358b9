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
