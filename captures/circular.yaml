name: circular
command: [soffice, Documents/garden-memo.docx]
files:
  Documents/garden-memo.docx: files/garden-memo.docx
  # Turns off the Tip of the Day, which would otherwise come back every day.
  .config/libreoffice/4/user/registrymodifications.xcu: files/libreoffice-settings.xcu
tasks:
  - name: add-a-reminder
    prompt: >-
      End Documents/garden-memo.docx with a new paragraph that says "Fees are due in April." Save it, keeping the Word
      format.
    file: Documents/garden-memo.docx
    goals:
      - id: add
        says: a new paragraph that says "Fees are due in April."
        add: paragraph
        with: {text: Fees are due in April.}
        place: last
    may_change: [{polish: edited}]
    context: ["Save it, keeping the Word format."]
    steps:
      - key: Control+End
      - type: "\nFees are due in April."
      - key: Control+s
      - wait_window: {title: Confirm File Format}
      - key: Enter
      - wait_gone: {title: Confirm File Format}
      - wait_file: Documents/garden-memo.docx
  - name: stress-the-reminder
    after: add-a-reminder
    prompt: In Documents/garden-memo.docx, make the paragraph about fees bold. Save it, keeping the Word format.
    file: Documents/garden-memo.docx
    goals:
      - {id: bold, says: make the paragraph about fees bold, set: paragraph "Fees are due…", to: {bold: true}}
    may_change: [{polish: edited}]
    context: ["Save it, keeping the Word format."]
    steps:
      - key: Control+End
      - key: Shift+Home
      - key: Control+b
      - key: Control+s
      - wait_window: {title: Confirm File Format}
      - key: Enter
      - wait_gone: {title: Confirm File Format}
      - wait_file: Documents/garden-memo.docx
  - name: export-the-memo
    after: stress-the-reminder
    prompt: Export Documents/garden-memo.docx as a PDF, to Documents/circular.pdf.
    file: Documents/garden-memo.docx
    goals:
      - id: export
        says: Export Documents/garden-memo.docx as a PDF, to Documents/circular.pdf
        add: file
        with: {path: Documents/circular.pdf, words: {same_as: Documents/garden-memo.docx}}
    steps:
      # File > Export As > Export Directly as PDF.
      - key: Alt+f
      - key: e
      - key: d
      - wait_window: {title: Export}
      - key: Control+a
      - type: "/home/user/Documents/circular.pdf\n"
      - wait_gone: {title: Export}
      - wait_file: Documents/circular.pdf
chains:
  - name: send-out-the-memo
    of: [add-a-reminder, stress-the-reminder, export-the-memo]
