format: 3
name: planner-play
prompt: "A few changes to the spring play plan, Documents/play.planner, which is open in Planner: \"Build stage\" now needs 6 days of work, Marta Quill has agreed to take on \"Hang lights\" so assign her to it, and we are no longer painting the foyer, so remove that task. Save the plan when you are done."
file: Documents/play.planner
goals:
  - {says: now needs 6 days of work, set: "task[name=Build stage]", to: {work: 172800}}
  - {says: assign her to it, add: allocation, with: {task-id: Hang lights, resource-id: Marta Quill, units: 100}, place: any}
  - {says: remove that task, remove: "task[name=Paint foyer]"}
may_change:
  - task start, end, work-start, duration
  - allocation order
  - "* calendar"
  - {add: calendar, with: {name: Default}, count: any}
context: ["Save the plan when you are done."]
