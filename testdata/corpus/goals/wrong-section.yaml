format: 3
prompt: In Documents/list.md add "- Butter" under Dairy.
file: Documents/list.md
goals:
  - says: add "- Butter" under Dairy
    add: line
    with: {text: "- Butter"}
    place: {anywhere_after: 'line "# Dairy"', anywhere_before: 'line "# Fruit"'}
