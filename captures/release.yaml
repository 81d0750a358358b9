name: release
command: [mousepad, Tides/TODO.txt]
files:
  Tides: files/tides
tasks:
  - name: raise-the-version
    prompt: In Tides/project.toml, raise the version to 1.5.0 and the oldest Python to 3.11. Save it.
    file: Tides/project.toml
    goals:
      - {id: version, says: raise the version to 1.5.0, set: project/version, to: {exactly: "1.5.0"}}
      - {id: python, says: the oldest Python to 3.11, set: project/requires-python, to: {exactly: ">=3.11"}}
    context: [Save it.]
    steps:
      - key: Control+o
      - wait_window: {title: Open File}
      - key: Control+l
      - type: "~/Tides/project.toml\n"
      - wait_gone: {title: Open File}
      - wait_window: {title: project.toml}
      - key: Control+Home
      - key: ArrowDown
      - key: ArrowDown
      - key: End
      - key: ArrowLeft
      - key: Backspace
      - key: Backspace
      - key: Backspace
      - type: "5.0"
      - key: ArrowDown
      - key: End
      - key: ArrowLeft
      - key: Backspace
      - type: "11"
      - key: Control+s
      - wait_file: Tides/project.toml
  - name: update-the-readme
    after: raise-the-version
    prompt: Wherever Tides/README.md says 1.4.2, put the version that Tides/project.toml now has. Save it.
    file: Tides/README.md
    goals:
      - id: replace
        says: Wherever Tides/README.md says 1.4.2, put the version that Tides/project.toml now has
        set: line[text~'.*1\.4\.2.*']
        count: 2
        to: {text: {replace: '1\.4\.2', by: 1.5.0}}
    context: [Save it.]
    steps:
      - key: Control+o
      - wait_window: {title: Open File}
      - key: Control+l
      - type: "~/Tides/README.md\n"
      - wait_gone: {title: Open File}
      - wait_window: {title: README.md}
      - key: Control+r
      - wait_window: {title: Replace}
      - type: "1.4.2\t1.5.0"
      # Tick "Replace all in", then press Replace All.
      - key: Alt+a
      - key: Alt+r
      - key: Escape
      - wait_gone: {title: Replace}
      - key: Control+s
      - wait_file: Tides/README.md
  - name: change-the-defaults
    after: update-the-readme
    prompt: In Tides/defaults.ini, make the display use metres and show 7 days, leaving the cache as it is. Save it.
    file: Tides/defaults.ini
    goals:
      - {id: units, says: make the display use metres, set: display, to: {units: metres}}
      - {id: days, says: show 7 days, set: display, to: {days: 7}}
    context: [Save it.]
    steps:
      - key: Control+o
      - wait_window: {title: Open File}
      - key: Control+l
      - type: "~/Tides/defaults.ini\n"
      - wait_gone: {title: Open File}
      - wait_window: {title: defaults.ini}
      - key: Control+Home
      - key: ArrowDown
      - key: End
      - key: Control+Backspace
      - type: metres
      - key: ArrowDown
      - key: End
      - key: Backspace
      - type: "7"
      - key: Control+s
      - wait_file: Tides/defaults.ini
  - name: add-a-harbour
    after: change-the-defaults
    prompt: Add Oban, with an offset of 410, to Tides/harbours.csv, keeping the harbours in alphabetical order. Save it.
    file: Tides/harbours.csv
    goals:
      - id: add
        says: Add Oban, with an offset of 410
        add: row
        with: {A: Oban, B: 410}
        place: {after: "row[A=Falmouth]"}
    context: [Save it.]
    steps:
      - key: Control+o
      - wait_window: {title: Open File}
      - key: Control+l
      - type: "~/Tides/harbours.csv\n"
      - wait_gone: {title: Open File}
      - wait_window: {title: harbours.csv}
      - key: Control+Home
      - key: ArrowDown
      - key: ArrowDown
      - key: ArrowDown
      - type: "Oban,410\n"
      - key: Control+s
      - wait_file: Tides/harbours.csv
  - name: log-the-changes
    after: add-a-harbour
    prompt: >-
      In Tides/CHANGES.md, end the list of unreleased changes with the lines "- Add Oban." and "- Fix the crash on leap
      days.", in that order. Save it.
    file: Tides/CHANGES.md
    goals:
      - id: add
        says: end the list of unreleased changes with the lines "- Add Oban." and "- Fix the crash on leap days."
        add: line
        count: 2
        with: {text: ["- Add Oban.", "- Fix the crash on leap days."]}
        place: {after: line "- Read the harbours from a file."}
    context: [Save it.]
    steps:
      - key: Control+o
      - wait_window: {title: Open File}
      - key: Control+l
      - type: "~/Tides/CHANGES.md\n"
      - wait_gone: {title: Open File}
      - wait_window: {title: CHANGES.md}
      - key: Control+Home
      - key: ArrowDown
      - key: ArrowDown
      - key: ArrowDown
      - key: ArrowDown
      - key: ArrowDown
      - type: "- Add Oban.\n- Fix the crash on leap days.\n"
      - key: Control+s
      - wait_file: Tides/CHANGES.md
  - name: clear-what-is-done
    after: log-the-changes
    prompt: Remove from Tides/TODO.txt the items that Tides/CHANGES.md now shows to be done. Save it.
    file: Tides/TODO.txt
    goals:
      - {id: crash, says: Remove from Tides/TODO.txt the items, remove: line "- Fix the crash on leap days"}
      - {id: oban, says: Remove from Tides/TODO.txt the items, remove: line "- Add the harbour of Oban"}
    context: [Save it.]
    steps:
      # Read the changes, and close their tab.
      - key: Control+o
      - wait_window: {title: Open File}
      - key: Control+l
      - type: "~/Tides/CHANGES.md\n"
      - wait_gone: {title: Open File}
      - wait_window: {title: CHANGES.md}
      - key: Control+w
      - wait_window: {title: TODO.txt}
      - key: Control+Home
      - key: ArrowDown
      - key: Shift+ArrowDown
      - key: Delete
      - key: ArrowDown
      - key: Shift+ArrowDown
      - key: Delete
      - key: Control+s
      - wait_file: Tides/TODO.txt
  - name: name-the-release
    after: clear-what-is-done
    prompt: In Tides/CHANGES.md, replace the word Unreleased with the version that Tides/project.toml now has. Save it.
    file: Tides/CHANGES.md
    goals:
      - id: heading
        says: replace the word Unreleased with the version that Tides/project.toml now has
        set: 'line "## Unreleased"'
        to: {text: "## 1.5.0"}
    context: [Save it.]
    steps:
      - key: Control+o
      - wait_window: {title: Open File}
      - key: Control+l
      - type: "~/Tides/project.toml\n"
      - wait_gone: {title: Open File}
      - wait_window: {title: project.toml}
      - key: Control+o
      - wait_window: {title: Open File}
      - key: Control+l
      - type: "~/Tides/CHANGES.md\n"
      - wait_gone: {title: Open File}
      - wait_window: {title: CHANGES.md}
      - key: Control+Home
      - key: ArrowDown
      - key: ArrowDown
      - key: End
      - key: Control+Backspace
      - type: 1.5.0
      - key: Control+s
      - wait_file: Tides/CHANGES.md
  - name: write-the-notes
    after: name-the-release
    prompt: >-
      Make a new file, Tides/NOTES.md, with just the section of Tides/CHANGES.md for the newest version: its heading
      line and its list, as they stand there.
    goals:
      - id: notes
        says: Make a new file, Tides/NOTES.md, with just the section of Tides/CHANGES.md for the newest version
        add: file
        with: {path: Tides/NOTES.md, lines: done}
    steps:
      - key: Control+o
      - wait_window: {title: Open File}
      - key: Control+l
      - type: "~/Tides/CHANGES.md\n"
      - wait_gone: {title: Open File}
      - wait_window: {title: CHANGES.md}
      - key: Control+Home
      - key: ArrowDown
      - key: ArrowDown
      - key: Shift+ArrowDown
      - key: Shift+ArrowDown
      - key: Shift+ArrowDown
      - key: Shift+ArrowDown
      - key: Shift+ArrowDown
      - key: Control+c
      - key: Control+n
      - wait_window: {title: Untitled}
      - key: Control+v
      - key: Control+s
      - wait_window: {title: Save As}
      - key: Control+a
      - type: "~/Tides/NOTES.md\n"
      - wait_gone: {title: Save As}
      - wait_file: Tides/NOTES.md
chains:
  - name: prepare-the-release
    of:
      - raise-the-version
      - update-the-readme
      - change-the-defaults
      - add-a-harbour
      - log-the-changes
      - clear-what-is-done
      - name-the-release
      - write-the-notes
