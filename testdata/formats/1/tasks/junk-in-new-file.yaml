format: 1
name: junk-in-new-file
prompt: "Create Documents/todo.txt with just two lines: \"Call the plumber\" and \"Order paint\"."
checks:
  - id: has-call-the-plumber
    description: Documents/todo.txt has exactly one line that reads "Call the plumber".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: line_count
    file: Documents/todo.txt
    exact: Call the plumber
    equals: 1
    drafted: ve26f4be
  - id: has-order-paint
    description: Documents/todo.txt has exactly one line that reads "Order paint".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: line_count
    file: Documents/todo.txt
    exact: Order paint
    equals: 1
    drafted: ve95f0b4
  - id: old-txt-kept
    description: Documents/old.txt is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/old.txt
    format: text
    pointer: /lines
    except: ["[=]"]
    expect: [kept]
    drafted: v2e92155
drafted: [has-call-the-plumber, has-order-paint, old-txt-kept]
