format: 3
name: scite-backup
prompt: "In SciTE, tidy up Projects/backup.py for me: raise MAX_RETRIES to 5, rename the function cp to copy_file (including where it is called), and delete the two lines that print DEBUG messages. Leave the rest as it is and save."
file: Projects/backup.py
goals:
  - says: [raise MAX_RETRIES to 5, rename the function cp to copy_file, delete the two lines that print DEBUG messages]
    set: Projects/backup.py
    to: {lines: done}
context: ["Leave the rest as it is and save."]
