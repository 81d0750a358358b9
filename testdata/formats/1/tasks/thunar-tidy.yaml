format: 1
name: thunar-tidy
prompt: In the Documents folder, rename untitled.txt to meeting-notes.txt and move invoice-1042.txt into the Invoices folder.
checks:
  - id: invoice-1042-txt-in-place
    description: Documents/Invoices/invoice-1042.txt holds what Documents/invoice-1042.txt did.
    why: "Goal: the demonstration changed this, and the prompt speaks of it."
    kind: unchanged
    file: Documents/Invoices/invoice-1042.txt
    format: text
    pointer: /lines
    except: ["[=]"]
    expect: ["Invoice 1042: 310.00"]
    drafted: v152ec4f
  - id: meeting-notes-txt-in-place
    description: Documents/meeting-notes.txt holds what Documents/untitled.txt did.
    why: "Goal: the demonstration changed this, and the prompt speaks of it."
    kind: unchanged
    file: Documents/meeting-notes.txt
    format: text
    pointer: /lines
    except: ["[=]"]
    expect: ["Team meeting, 3 March: agreed the launch date."]
    drafted: v2d751fb
  - id: invoice-1042-txt-gone
    description: Documents/invoice-1042.txt is gone.
    why: "Goal: the demonstration changed this, and the prompt speaks of it."
    kind: file_absent
    file: Documents/invoice-1042.txt
    drafted: vf8486d4
  - id: untitled-txt-gone
    description: Documents/untitled.txt is gone.
    why: "Goal: the demonstration changed this, and the prompt speaks of it."
    kind: file_absent
    file: Documents/untitled.txt
    drafted: vb84132f
  - id: other-files-in-documents-kept
    description: The 4 other files in Documents are as they were.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents
    partial: true
    expect:
      Archive/plan-2023.txt: sha256:9d8c4083a73dc77a30cb
      Invoices/invoice-1041.txt: sha256:cc6c0f467e86d84700e2
      invoice-1043.txt: sha256:d0a22fb9f2cf3d7ad04e
      todo.txt: sha256:2397a655fb105e538405
    drafted: v0d5c10f
drafted:
  - invoice-1042-txt-in-place
  - meeting-notes-txt-in-place
  - invoice-1042-txt-gone
  - untitled-txt-gone
  - other-files-in-documents-kept
