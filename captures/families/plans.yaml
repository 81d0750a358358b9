# Each instance has a plan of its own, and clicks its own row of a GTK table.
name: plans
command: [planner]
tasks:
  - name: cancel-a-visit
    params:
      visits: &visits
        rows: {min: 5, max: 30}
        columns:
          client: {fake: company}
          days: {min: 1, max: 5}
      visit: {row_of: visits}
      other: {row_of: visits}
    files: {Documents/visits.planner: files/visits.planner.tera}
    command: [planner, Documents/visits.planner]
    prompt: The visit to {{ visit.client }} is off. Remove that task from Documents/visits.planner, and save.
    wordings:
      - Delete the task "{{ visit.client }}" from the plan Documents/visits.planner, and save the plan.
    file: Documents/visits.planner
    goals:
      - says: ["The visit to {{ visit.client }} is off", Remove that task]
        remove: task "{{ visit.client }}"
    # Planner saves a second, unused calendar.
    may_change: ["calendar[id=2]"]
    steps:
      - click: {text: "{{ visit.client }}", role: table cell}
      - key: Control+d
      - key: Control+s
      - wait_file: Documents/visits.planner
    other_routes:
      after-undoing-a-slip:
        - click: {text: "{{ other.client }}", role: table cell}
        - key: Control+d
        - key: Control+z
        - click: {text: "{{ visit.client }}", role: table cell}
        - key: Control+d
        - key: Control+s
        - wait_file: Documents/visits.planner
    near_misses:
      another-visit:
        - click: {text: "{{ other.client }}", role: table cell}
        - key: Control+d
        - key: Control+s
        - wait_file: Documents/visits.planner
  - name: lengthen-a-visit
    params:
      visits: *visits
      visit: {row_of: visits}
      extra: {min: 2, max: 9}
    files: {Documents/visits.planner: files/visits.planner.tera}
    command: [planner, Documents/visits.planner]
    prompt: In Documents/visits.planner, the task "{{ visit.client }}" needs {{ extra }} more days of work. Change it, and save.
    wordings:
      - Add {{ extra }} days to the work planned for {{ visit.client }} in Documents/visits.planner, and save the plan.
    file: Documents/visits.planner
    goals:
      - says: the task "{{ visit.client }}" needs {{ extra }} more days of work
        set: task "{{ visit.client }}"
        to: {work: "{{ (visit.days + extra) * 28800 }}"}
    may_change: ['task "{{ visit.client }}" duration, end', "calendar[id=2]"]
    context: ["Change it, and save."]
    steps:
      - click: {text: "{{ visit.client }}", role: table cell}
      - key: Control+Shift+e
      - wait_window: {title: Edit task}
      - click: [420, 248]
      - key: Control+a
      - type: "{{ visit.days + extra }}d\t"
      - click: {text: Close, role: push button}
      - wait_gone: {title: Edit task}
      - key: Control+s
      - wait_file: Documents/visits.planner
    other_routes:
      in-hours:
        - click: {text: "{{ visit.client }}", role: table cell}
        - key: Control+Shift+e
        - wait_window: {title: Edit task}
        - click: [420, 248]
        - key: Control+a
        - type: "{{ (visit.days + extra) * 8 }}h\t"
        - click: {text: Close, role: push button}
        - wait_gone: {title: Edit task}
        - key: Control+s
        - wait_file: Documents/visits.planner
    near_misses:
      hours-for-days:
        - click: {text: "{{ visit.client }}", role: table cell}
        - key: Control+Shift+e
        - wait_window: {title: Edit task}
        - click: [420, 248]
        - key: Control+a
        - type: "{{ visit.days }}d {{ extra }}h\t"
        - click: {text: Close, role: push button}
        - wait_gone: {title: Edit task}
        - key: Control+s
        - wait_file: Documents/visits.planner
