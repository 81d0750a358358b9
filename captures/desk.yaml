name: desk
base: debian:13
extra_packages: [mousepad]
# The shared start. A task's own files are laid over it.
command: [mousepad, Documents/notices.txt]
files:
  Documents/notices.txt: files/desk/notices.txt
tasks:
  - name: trim-the-agenda
    files: {Documents/agenda.txt: files/desk/agenda.txt}
    command: [mousepad, Documents/agenda.txt]
    prompt: The coffee machine is settled, so take its line off the agenda in Documents/agenda.txt and save it.
    file: Documents/agenda.txt
    goals:
      - {says: take its line off the agenda, remove: line "- New coffee machine"}
    steps:
      - key: Control+Home
      - key: ArrowDown
      - key: ArrowDown
      - key: ArrowDown
      - key: ArrowDown
      - key: Shift+ArrowDown
      - key: Delete
      - key: Control+s
      - wait_file: Documents/agenda.txt
  - name: change-the-room
    files: {Documents/letter.txt: files/desk/letter.txt}
    command: [mousepad, Documents/letter.txt]
    prompt: >-
      Ms Okafor's workshop has moved from the Birch Room to the Cedar Room. Correct the room's name throughout
      Documents/letter.txt and save it.
    file: Documents/letter.txt
    goals:
      - says: Correct the room's name throughout
        set: line[text~'.*Birch Room.*']
        count: 3
        to: {text: {replace: Birch Room, by: Cedar Room}}
    context: [moved from the Birch Room to the Cedar Room]
    steps:
      - key: Control+r
      - wait_window: {title: Replace}
      - type: "Birch Room\tCedar Room"
      # Tick "Replace all in", then press Replace All.
      - key: Alt+a
      - key: Alt+r
      - key: Escape
      - wait_gone: {title: Replace}
      - key: Control+s
      - wait_file: Documents/letter.txt
    near_misses:
      # Birch Lane is not the room.
      the-lane-too:
        - key: Control+r
        - wait_window: {title: Replace}
        - type: "Birch\tCedar"
        - key: Alt+a
        - key: Alt+r
        - key: Escape
        - wait_gone: {title: Replace}
        - key: Control+s
        - wait_file: Documents/letter.txt
  - name: print-on-both-sides
    files: {Documents/printer.ini: files/desk/printer.ini}
    command: [mousepad, Documents/printer.ini]
    prompt: In Documents/printer.ini, set duplex to "on" for the downstairs printer only, and save it.
    file: Documents/printer.ini
    goals:
      - {says: set duplex to "on" for the downstairs printer only, set: downstairs, to: {duplex: {exactly: "on"}}}
    steps:
      # The last line but one.
      - key: Control+End
      - key: ArrowUp
      - key: ArrowUp
      - key: End
      - key: Control+Backspace
      - type: "on"
      - key: Control+s
      - wait_file: Documents/printer.ini
  - name: find-the-extension
    files: {Documents/phones.txt: files/desk/phones.txt}
    prompt: Going by Documents/phones.txt, which extension do I ring about a parking permit?
    answer: "4618"
    goals:
      - {says: which extension do I ring about a parking permit, answer: "4618"}
    steps:
      - key: Control+o
      - wait_window: {title: Open File}
      - key: Control+l
      - type: "~/Documents/phones.txt\n"
      - wait_gone: {title: Open File}
      - wait_window: {title: phones.txt}
  # Plain text cannot hold a font's weight or colour.
  - name: make-the-heading-red
    prompt: >-
      Make the heading of Documents/notices.txt bold and red, so that it shows that way for whoever opens the file.
      Keep it plain text, with no markup.
    infeasible: true
    goals:
      - {says: Make the heading of Documents/notices.txt bold and red, decline: true}
    context: ["Keep it plain text, with no markup."]
