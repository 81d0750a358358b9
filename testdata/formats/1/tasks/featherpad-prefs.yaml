format: 1
name: featherpad-prefs
prompt: In FeatherPad's preferences, turn on Always show line numbers and set the text tab size to 8 spaces. Leave the other preferences alone and close the dialog.
checks:
  - id: line-numbers
    description: The setting lineNumbers is true.
    why: "Goal: the demonstration changed this, and the prompt speaks of it."
    kind: value_equals
    file: ".config/featherpad/fp.conf"
    format: ini
    pointer: /groups/text/lineNumbers
    value: "true"
    drafted: v79cffd8
  - id: text-tab-size
    description: The setting textTabSize is 8.
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: value_equals
    file: ".config/featherpad/fp.conf"
    format: ini
    pointer: /groups/text/textTabSize
    value: "8"
    drafted: v06d67dd
  - id: other-text-settings-kept
    description: The other settings in text are as they were.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: ".config/featherpad/fp.conf"
    format: ini
    pointer: /groups/text
    partial: true
    expect:
      appendEmptyLine: "true"
      autoBracket: "false"
      autoReplace: "false"
      autoSave: "false"
      autoSaveInterval: "1"
      darkBgColorValue: "15"
      darkColorScheme: "false"
      dateFormat: ""
      dictionaryPath: ""
      executeCommand: ""
      executeScripts: "false"
      font: "\"Monospace,9,-1,5,50,0,0,0,0,0\""
      inertialScrolling: "false"
      lightBgColorValue: "255"
      maxSHSize: "2"
      noIndent: "false"
      noSyntaxHighlighting: "false"
      noWrap: "false"
      pastePaths: "false"
      recentOpened: "false"
      removeTrailingSpaces: "false"
      saveLastFilesList: "false"
      saveUnmodified: "false"
      showEndings: "false"
      showWhiteSpace: "false"
      skipNonText: "true"
      spellCheckFromStart: "false"
      vLineDistance: "-80"
    drafted: v9f01312
  - id: memo-txt-kept
    description: Documents/memo.txt is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/memo.txt
    format: text
    pointer: /lines
    except: ["[=]"]
    expect:
      - Garden club memo
      - The spring meeting is on Tuesday in the village hall.
      - Please bring your own gloves and a small trowel.
      - Seed orders close on Tuesday next week, and tea will be provided.
    drafted: v514ad8a
drafted: [line-numbers, text-tab-size, other-text-settings-kept, memo-txt-kept]
