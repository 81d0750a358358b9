name: impress
base: debian:13
extra_packages: [libreoffice-impress]
command: [soffice, Documents/open-day.pptx]
files:
  Documents/open-day.pptx: files/open-day.pptx
  # Turns off the welcome dialog, the Tip of the Day and the banners.
  .config/libreoffice/4/user/registrymodifications.xcu: files/libreoffice-no-welcome.xcu
tasks:
  - name: tidy-the-deck
    prompt: >-
      In Documents/open-day.pptx, change the first slide's title to "Spring open day" and delete the slide "Old ideas".
      Save it, keeping the PowerPoint format.
    file: Documents/open-day.pptx
    goals:
      - {says: change the first slide's title to "Spring open day", set: slide 1, to: {title: Spring open day}}
      - {says: delete the slide "Old ideas", remove: slide "Old ideas"}
    # Impress saves the title slide's layout as another.
    may_change: [{polish: edited}, {as_done: slide 1 layout}]
    context: ["Save it, keeping the PowerPoint format."]
    steps:
      # Tab selects the title, and F2 edits it.
      - key: Tab
      - key: F2
      - key: Control+a
      - type: Spring open day
      - key: Escape
      - key: Escape
      # Go to the third slide, then Slide > Delete Slide.
      - key: PageDown
      - key: PageDown
      - key: Alt+l
      - key: d
      - key: Control+s
      # The question about the format has no title.
      - wait_window: {title: ""}
      - key: Alt+p
      - wait_gone: {title: ""}
      - wait_file: Documents/open-day.pptx
    near_misses:
      # Slide > Hide Slide leaves it in the deck.
      slide-hidden:
        - key: Tab
        - key: F2
        - key: Control+a
        - type: Spring open day
        - key: Escape
        - key: Escape
        - key: PageDown
        - key: PageDown
        - key: Alt+l
        - key: h
        - key: Control+s
        - wait_window: {title: ""}
        - key: Alt+p
        - wait_gone: {title: ""}
        - wait_file: Documents/open-day.pptx
