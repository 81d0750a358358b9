name: putty
command: [putty]
files:
  .putty/sessions: files/putty-sessions
# Load and save each session, so that the seed has every setting, as PuTTY writes them.
setup:
  - click: [600, 425]
  - click: [893, 405]
  - click: [893, 443]
  - click: [600, 448]
  - click: [893, 405]
  - click: [893, 443]
  - click: [600, 471]
  - click: [893, 405]
  - click: [893, 443]
  - click: [600, 494]
  - click: [893, 405]
  - click: [893, 443]
  - click: [600, 517]
  - click: [893, 405]
  - click: [893, 443]
tasks:
  - name: tidy-the-sessions
    prompt: >-
      In PuTTY, please add a saved session called web-canary that is just like web-staging except that the host is
      canary.larkmoor.example. My db-prod session keeps dropping, so set it to send a keepalive every 30 seconds and
      save that. And delete the old-mail session. No need to connect to anything.
    goals:
      - says: add a saved session called web-canary that is just like web-staging
        add: file
        with: {path: .putty/sessions/web-canary, everything: done}
      - {says: send a keepalive every 30 seconds, file: .putty/sessions/db-prod, set: PingIntervalSecs, to: 30}
      - {says: delete the old-mail session, remove: .putty/sessions/old-mail}
      # These are hidden files, so the rest of the folder is guarded only if a goal asks.
      - {says: In PuTTY, holds: .putty/sessions, is: seed}
    context: [No need to connect to anything.]
    steps:
      # Load db-prod, set the keepalive on the Connection page, and save.
      - click: [600, 425]
      - click: [893, 405]
      - click: [385, 474]
      - triple_click: [905, 201]
      - type: "30"
      - click: [430, 175]
      - click: [893, 443]
      # Delete old-mail.
      - click: [600, 471]
      - click: [893, 481]
      # Load web-staging, and save it with another host and name.
      - click: [600, 494]
      - click: [893, 405]
      - triple_click: [650, 223]
      - type: canary.larkmoor.example
      - triple_click: [650, 367]
      - type: web-canary
      - click: [893, 443]
      - wait_file: .putty/sessions/web-canary
    other_routes:
      other-order:
        - click: [600, 471]
        - click: [893, 481]
        - click: [600, 494]
        - click: [893, 405]
        - triple_click: [650, 223]
        - type: canary.larkmoor.example
        - triple_click: [650, 367]
        - type: web-canary
        - click: [893, 443]
        - click: [600, 425]
        - click: [893, 405]
        - click: [385, 474]
        - triple_click: [905, 201]
        - type: "30"
        - click: [430, 175]
        - click: [893, 443]
        - wait_file: .putty/sessions/db-prod
    near_misses:
      copied-from-prod:
        - click: [600, 425]
        - click: [893, 405]
        - click: [385, 474]
        - triple_click: [905, 201]
        - type: "30"
        - click: [430, 175]
        - click: [893, 443]
        - click: [600, 471]
        - click: [893, 481]
        - click: [600, 471]
        - click: [893, 405]
        - triple_click: [650, 223]
        - type: canary.larkmoor.example
        - triple_click: [650, 367]
        - type: web-canary
        - click: [893, 443]
        - wait_file: .putty/sessions/web-canary
