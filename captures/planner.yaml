name: planner
command: [planner, Documents/play.planner]
files:
  Documents/play.planner: files/play.planner
# Edit a task, put it back and save, so that the seed is as Planner writes it.
setup:
  - click: {text: Build stage, role: table cell}
  - key: Control+Shift+e
  - wait_window: {title: Edit task}
  - click: {text: "Work:", role: text}
  - key: Control+a
  - type: "5d\t"
  - click: {text: Close, role: push button}
  - wait_gone: {title: Edit task}
  - click: {text: Build stage, role: table cell}
  - key: Control+Shift+e
  - wait_window: {title: Edit task}
  - click: {text: "Work:", role: text}
  - key: Control+a
  - type: "4d\t"
  - click: {text: Close, role: push button}
  - wait_gone: {title: Edit task}
  - key: Control+s
  - wait_file: Documents/play.planner
tasks:
  - name: update-the-plan
    prompt: >-
      A few changes to the spring play plan, Documents/play.planner, which is open in Planner: "Build stage" now needs 6
      days of work, Marta Quill has agreed to take on "Hang lights" so assign her to it, and we are no longer painting
      the foyer, so remove that task. Save the plan when you are done.
    file: Documents/play.planner
    goals:
      # Work is kept in seconds, and a day has eight hours.
      - {says: now needs 6 days of work, set: "task[name=Build stage]", to: {work: 172800}}
      - {says: assign her to it, add: allocation, with: {task-id: Hang lights, resource-id: Marta Quill, units: 100}, place: any}
      - {says: remove that task, remove: "task[name=Paint foyer]"}
    may_change:
      - task start, end, work-start, duration
      - allocation order
      - "* calendar"
      - {add: calendar, with: {name: Default}, count: any}
    context: ["Save the plan when you are done."]
    steps:
      - click: {text: Build stage, role: table cell}
      - key: Control+Shift+e
      - wait_window: {title: Edit task}
      - click: {text: "Work:", role: text}
      - key: Control+a
      - type: "6d\t"
      - click: {text: Close, role: push button}
      - wait_gone: {title: Edit task}
      - click: {text: Hang lights, role: table cell}
      - key: Control+Shift+e
      - wait_window: {title: Edit task}
      - click: {text: Resources, role: page tab}
      # The box in the row of Marta Quill.
      - click: [465, 251]
      - click: {text: Close, role: push button}
      - wait_gone: {title: Edit task}
      - click: {text: Paint foyer, role: table cell}
      - key: Control+d
      - key: Control+s
      - wait_file: Documents/play.planner
    other_routes:
      in-the-table:
        - click: {text: Paint foyer, role: table cell}
        - right_click: {text: Paint foyer, role: table cell}
        - click: {text: Remove task, role: menu item}
        - click: {text: Hang lights, role: table cell}
        - key: Control+Shift+e
        - wait_window: {title: Edit task}
        - click: {text: Resources, role: page tab}
        - click: [465, 251]
        - click: {text: Close, role: push button}
        - wait_gone: {title: Edit task}
        - click: {text: Build stage, role: table cell}
        - click: [300, 181]
        - key: Control+a
        - type: "6d\n"
        - click: {text: Save, role: push button}
        - wait_file: Documents/play.planner
    near_misses:
      marek-not-marta:
        - click: {text: Build stage, role: table cell}
        - key: Control+Shift+e
        - wait_window: {title: Edit task}
        - click: {text: "Work:", role: text}
        - key: Control+a
        - type: "6d\t"
        - click: {text: Close, role: push button}
        - wait_gone: {title: Edit task}
        - click: {text: Hang lights, role: table cell}
        - key: Control+Shift+e
        - wait_window: {title: Edit task}
        - click: {text: Resources, role: page tab}
        - click: [465, 228]
        - click: {text: Close, role: push button}
        - wait_gone: {title: Edit task}
        - click: {text: Paint foyer, role: table cell}
        - key: Control+d
        - key: Control+s
        - wait_file: Documents/play.planner
