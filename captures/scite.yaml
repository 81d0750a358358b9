name: scite
command: [scite, Projects/backup.py]
files:
  Projects/backup.py: files/backup.py
tasks:
  - name: tidy-the-script
    prompt: >-
      In SciTE, tidy up Projects/backup.py for me: raise MAX_RETRIES to 5, rename the function cp to copy_file
      (including where it is called), and delete the two lines that print DEBUG messages. Leave the rest as it is and
      save.
    file: Projects/backup.py
    goals:
      - says: [raise MAX_RETRIES to 5, rename the function cp to copy_file, delete the two lines that print DEBUG messages]
        set: Projects/backup.py
        to: {lines: done}
    context: ["Leave the rest as it is and save."]
    steps:
      # The end of the line with MAX_RETRIES.
      - click: [500, 173]
      - key: Backspace
      - type: "5"
      # Delete the two DEBUG lines, the lower one first.
      - click: [500, 443]
      - key: Control+Shift+l
      - click: [500, 278]
      - key: Control+Shift+l
      # Replace All. The bracket keeps scp as it is.
      - key: Control+h
      - click: [200, 726]
      - key: Control+a
      - type: cp(
      - click: [200, 761]
      - key: Control+a
      - type: copy_file(
      - click: [513, 726]
      - key: Escape
      - key: Control+s
      - wait_file: Projects/backup.py
    other_routes:
      replace-too-much-and-repair:
        - key: Control+h
        - click: [200, 726]
        - key: Control+a
        - type: cp
        - click: [200, 761]
        - key: Control+a
        - type: copy_file
        - click: [513, 726]
        - key: Escape
        - key: Control+s
        - wait_file: Projects/backup.py
        - key: Control+h
        - click: [200, 726]
        - key: Control+a
        - type: scopy_file
        - click: [200, 761]
        - key: Control+a
        - type: scp
        - click: [513, 726]
        - key: Escape
        - click: [500, 443]
        - key: Control+Shift+l
        - click: [500, 278]
        - key: Control+Shift+l
        - click: [500, 173]
        - key: Backspace
        - type: "5"
        - key: Control+s
        - wait_file: Projects/backup.py
    near_misses:
      one-debug-line-left:
        - click: [500, 173]
        - key: Backspace
        - type: "5"
        - click: [500, 443]
        - key: Control+Shift+l
        - key: Control+h
        - click: [200, 726]
        - key: Control+a
        - type: cp(
        - click: [200, 761]
        - key: Control+a
        - type: copy_file(
        - click: [513, 726]
        - key: Escape
        - key: Control+s
        - wait_file: Projects/backup.py
