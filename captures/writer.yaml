name: writer
command: [soffice, Documents/garden-memo.docx]
files:
  Documents/garden-memo.docx: files/garden-memo.docx
  # Turns off the Tip of the Day, which would otherwise come back every day.
  .config/libreoffice/4/user/registrymodifications.xcu: files/libreoffice-settings.xcu
tasks:
  - name: move-the-meeting
    prompt: >-
      The spring meeting has moved from Tuesday to Thursday. Correct its day in Documents/garden-memo.docx and save it,
      keeping the Word format. The day on which seed orders close has not changed.
    file: Documents/garden-memo.docx
    goals:
      - says: Correct its day
        set: paragraph "The spring meeting…"
        to: {text: {replace: Tuesday, by: Thursday}}
    may_change: [{polish: edited}]
    context: [moved from Tuesday to Thursday, The day on which seed orders close has not changed.]
    steps:
      # Select the sixth word of the second line, without the space after it.
      - key: Control+Home
      - key: ArrowDown
      - key: Control+ArrowRight
      - key: Control+ArrowRight
      - key: Control+ArrowRight
      - key: Control+ArrowRight
      - key: Control+ArrowRight
      - key: Control+Shift+ArrowRight
      - key: Shift+ArrowLeft
      - type: Thursday
      - key: Control+s
      - wait_window: {title: Confirm File Format}
      - key: Enter
      - wait_gone: {title: Confirm File Format}
      - wait_file: Documents/garden-memo.docx
  - name: format-the-title
    prompt: >-
      In Documents/garden-memo.docx, make the title "Garden club memo" bold and centre it. Save it, keeping the Word
      format.
    file: Documents/garden-memo.docx
    goals:
      - {says: make the title "Garden club memo" bold, set: paragraph "Garden club memo", to: {bold: true}}
      - {says: centre it, set: paragraph "Garden club memo", to: {align: center}}
    may_change: [{polish: edited}]
    context: ["Save it, keeping the Word format."]
    steps:
      - key: Control+Home
      - key: Shift+End
      - key: Control+b
      - key: Control+e
      - key: Control+s
      - wait_window: {title: Confirm File Format}
      - key: Enter
      - wait_gone: {title: Confirm File Format}
      - wait_file: Documents/garden-memo.docx
    near_misses:
      right-aligned:
        - key: Control+Home
        - key: Shift+End
        - key: Control+b
        - key: Control+r
        - key: Control+s
        - wait_window: {title: Confirm File Format}
        - key: Enter
        - wait_gone: {title: Confirm File Format}
        - wait_file: Documents/garden-memo.docx
