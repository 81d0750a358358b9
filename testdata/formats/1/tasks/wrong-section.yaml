format: 1
name: wrong-section
prompt: In Documents/list.md add "- Butter" under Dairy.
checks:
  - id: has-butter
    description: Documents/list.md has exactly one line that reads "- Butter".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: line_count
    file: Documents/list.md
    exact: "- Butter"
    equals: 1
    drafted: v63038d0
  - id: place-of-butter
    description: The line "- Butter" comes right after "- Milk".
    why: "Goal: the demonstration changed this, and the prompt speaks of it."
    kind: text_contains
    file: Documents/list.md
    format: text
    pointer: /lines
    value: "- Milk - Butter"
    normalize_whitespace: true
    drafted: v758e483
  - id: rest-of-list-kept
    description: The rest of Documents/list.md is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/list.md
    format: text
    pointer: /lines
    except: ["[=]", "[=- Butter]"]
    expect: ["# Dairy", "- Milk", "# Fruit", "- Pears"]
    drafted: va22dce3
drafted: [has-butter, place-of-butter, rest-of-list-kept]
