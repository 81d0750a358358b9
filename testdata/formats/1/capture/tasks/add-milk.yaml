format: 1
name: add-milk
prompt: Add a line saying "buy milk" to Documents/todo.txt and save it.
checks:
  - id: has-buy-milk
    description: Documents/todo.txt has exactly one line that reads "buy milk".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: line_count
    file: Documents/todo.txt
    exact: buy milk
    equals: 1
    drafted: va24c488
  - id: rest-of-todo-kept
    description: The rest of Documents/todo.txt is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/todo.txt
    format: text
    pointer: /lines
    except: ["[=]", "[=buy milk]"]
    expect: [bread]
    drafted: v8198732
drafted: [has-buy-milk, rest-of-todo-kept]
