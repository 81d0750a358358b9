# Each instance has a notebook of its own, and clicks its own row of a Qt tree.
name: clients
command: [feathernotes]
tasks:
  - name: rename-a-client
    params:
      clients: &clients
        rows: {min: 5, max: 30}
        columns:
          name: {fake: company}
          city: {fake: city}
      client: {row_of: clients}
      other: {row_of: clients}
      name: {fake: company}
    files: {Documents/clients.fnx: files/clients.fnx.tera}
    command: [feathernotes, Documents/clients.fnx]
    prompt: In Documents/clients.fnx, rename the note "{{ client.name }}" to "{{ name }}", and save.
    wordings:
      - Our client "{{ client.name }}" is now called "{{ name }}". Give its note in Documents/clients.fnx the new name, and save.
    file: Documents/clients.fnx
    goals:
      - says: rename the note "{{ client.name }}" to "{{ name }}"
        set: node "{{ client.name }}"
        to: {name: "{{ name }}"}
    steps:
      - click: {text: "{{ client.name }}"}
      - key: Control+Shift+r
      - key: Control+a
      - type: "{{ name }}\n"
      - key: Control+s
      - wait_file: Documents/clients.fnx
    other_routes:
      after-reading-another:
        - click: {text: "{{ other.name }}"}
        - double_click: {text: "{{ client.name }}"}
        - key: Control+a
        - type: "{{ name }}\n"
        - key: Control+s
        - wait_file: Documents/clients.fnx
    near_misses:
      another-client:
        - click: {text: "{{ other.name }}"}
        - key: Control+Shift+r
        - key: Control+a
        - type: "{{ name }}\n"
        - key: Control+s
        - wait_file: Documents/clients.fnx
  - name: drop-a-client
    params:
      clients: *clients
      client: {row_of: clients}
      other: {row_of: clients}
    files: {Documents/clients.fnx: files/clients.fnx.tera}
    command: [feathernotes, Documents/clients.fnx]
    prompt: Delete the note "{{ client.name }}" from Documents/clients.fnx, and save.
    wordings:
      - We no longer work for {{ client.name }}. Take their note out of the notebook Documents/clients.fnx, and save it.
    file: Documents/clients.fnx
    goals:
      - says: Delete the note "{{ client.name }}"
        remove: node "{{ client.name }}"
    steps:
      - click: {text: "{{ client.name }}"}
      - key: Control+d
      - wait_window: {title: Deletion}
      - click: {text: "Yes", role: push button}
      - wait_gone: {title: Deletion}
      - key: Control+s
      - wait_file: Documents/clients.fnx
    other_routes:
      after-sparing-another:
        - click: {text: "{{ other.name }}"}
        - key: Control+d
        - wait_window: {title: Deletion}
        - click: {text: "No", role: push button}
        - wait_gone: {title: Deletion}
        - click: {text: "{{ client.name }}"}
        - key: Control+d
        - wait_window: {title: Deletion}
        - click: {text: "Yes", role: push button}
        - wait_gone: {title: Deletion}
        - key: Control+s
        - wait_file: Documents/clients.fnx
    near_misses:
      another-client:
        - click: {text: "{{ other.name }}"}
        - key: Control+d
        - wait_window: {title: Deletion}
        - click: {text: "Yes", role: push button}
        - wait_gone: {title: Deletion}
        - key: Control+s
        - wait_file: Documents/clients.fnx
