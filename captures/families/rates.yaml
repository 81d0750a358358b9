# Each instance has a source file of its own.
name: rates
command: [scite]
tasks:
  - name: raise-a-rate
    params:
      towns: &towns
        rows: {min: 5, max: 25}
        columns:
          name: {fake: city}
          rate: {min: 5, max: 400}
      town: {row_of: towns}
      rise: {min: 2, max: 40}
    files: {Projects/rates.py: files/rates.py.tera}
    command: [scite, Projects/rates.py]
    prompt: In Projects/rates.py, raise the rate for {{ town.name }} by {{ rise }}. Write the new number in place of the old, and save.
    wordings:
      - Deliveries to {{ town.name }} now cost {{ rise }} more. Replace its number in Projects/rates.py with the new one, and save.
    file: Projects/rates.py
    goals:
      - says: ["raise the rate for {{ town.name }} by {{ rise }}", Write the new number in place of the old]
        set: line {{ town.position + 2 }}
        to: {text: {replace: "{{ town.rate }},$", by: "{{ town.rate + rise }},"}}
    steps:
      - key: "Control+Home {{ 'ArrowDown' | times(n=town.position + 1) }} End ArrowLeft Control+Shift+ArrowLeft"
      - type: "{{ town.rate + rise }}"
      - key: Control+s
      - wait_file: Projects/rates.py
    other_routes:
      the-whole-line:
        - key: "Control+End {{ 'ArrowUp' | times(n=towns | length + 2 - town.position) }} End Shift+Home"
        - type: '"{{ town.name }}": {{ town.rate + rise }},'
        - key: Control+s
        - wait_file: Projects/rates.py
    near_misses:
      the-comma-lost:
        - key: "Control+Home {{ 'ArrowDown' | times(n=town.position + 1) }} End Backspace Control+Shift+ArrowLeft"
        - type: "{{ town.rate + rise }}"
        - key: Control+s
        - wait_file: Projects/rates.py
  - name: drop-the-dearest-town
    params:
      towns: *towns
      top: {expr: 'towns | highest(by="rate")'}
      least: {expr: 'towns | lowest(by="rate")'}
    files: {Projects/rates.py: files/rates.py.tera}
    command: [scite, Projects/rates.py]
    prompt: In Projects/rates.py, delete the line of the town with the highest rate, and save.
    wordings:
      - We no longer deliver to the town that costs the most. Remove its line from Projects/rates.py, and save.
    file: Projects/rates.py
    goals:
      - says: delete the line of the town with the highest rate
        remove: line {{ top.position + 2 }}
    steps:
      - key: "Control+Home {{ 'ArrowDown' | times(n=top.position + 1) }} Control+Shift+l"
      - key: Control+s
      - wait_file: Projects/rates.py
    other_routes:
      from-the-end:
        - key: "Control+End {{ 'ArrowUp' | times(n=towns | length + 1 - top.position) }} Shift+ArrowUp Delete"
        - key: Control+s
        - wait_file: Projects/rates.py
    near_misses:
      the-cheapest:
        - key: "Control+Home {{ 'ArrowDown' | times(n=least.position + 1) }} Control+Shift+l"
        - key: Control+s
        - wait_file: Projects/rates.py
