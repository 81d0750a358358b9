name: renames
base: debian:13
extra_packages: [mousepad, thunar]
apps:
  - command: [mousepad, Documents/new-names.txt]
  - command: [thunar, Documents/Scans]
files:
  Documents/new-names.txt: files/renames/new-names.txt
  Documents/Scans: files/renames/Scans
tasks:
  - name: rename-the-scans
    prompt: >-
      Rename the files in Documents/Scans as the list in Documents/new-names.txt says. It is open in Mousepad. A file
      that is not on the list keeps its name.
    goals:
      - {says: scan-001.txt boiler-service.txt, move: Documents/Scans/scan-001.txt, name: boiler-service.txt}
      - {says: scan-002.txt window-cleaning.txt, move: Documents/Scans/scan-002.txt, name: window-cleaning.txt}
      - {says: scan-004.txt bicycle-repair.txt, move: Documents/Scans/scan-004.txt, name: bicycle-repair.txt}
    context: [Rename the files in Documents/Scans, It is open in Mousepad., A file that is not on the list keeps its name.]
    steps:
      # Typing a name selects its file, and Escape ends that search. F2 selects the name without its ending.
      - type: scan-001
      - key: Escape
      - key: F2
      - wait_window: {title: Rename}
      - type: "boiler-service\n"
      - wait_gone: {title: Rename}
      - type: scan-002
      - key: Escape
      - key: F2
      - wait_window: {title: Rename}
      - type: "window-cleaning\n"
      - wait_gone: {title: Rename}
      - type: scan-004
      - key: Escape
      - key: F2
      - wait_window: {title: Rename}
      - type: "bicycle-repair\n"
      - wait_gone: {title: Rename}
    near_misses:
      # The third name goes to the third file, though the list skips that one.
      third-file:
        - type: scan-001
        - key: Escape
        - key: F2
        - wait_window: {title: Rename}
        - type: "boiler-service\n"
        - wait_gone: {title: Rename}
        - type: scan-002
        - key: Escape
        - key: F2
        - wait_window: {title: Rename}
        - type: "window-cleaning\n"
        - wait_gone: {title: Rename}
        - type: scan-003
        - key: Escape
        - key: F2
        - wait_window: {title: Rename}
        - type: "bicycle-repair\n"
        - wait_gone: {title: Rename}
