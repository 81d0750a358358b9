format: 3
name: putty-sessions
prompt: "In PuTTY, please add a saved session called web-canary that is just like web-staging except that the host is canary.larkmoor.example. My db-prod session keeps dropping, so set it to send a keepalive every 30 seconds and save that. And delete the old-mail session. No need to connect to anything."
goals:
  - says: [add a saved session called web-canary, send a keepalive every 30 seconds, delete the old-mail session]
    answers_for: [.putty/sessions]      # as a folder, so that no other session may come or change
    python: |
      def read(state):
          sessions = {path.split("/")[-1]: file.text.splitlines() for path, file in state.items() if file is not None}
          if "HostName=" in sessions.get("Default%20Settings", []):
              del sessions["Default%20Settings"]
          return {(name, line.strip()) for name, lines in sessions.items() for line in lines}
      def check(seed, done, attempt):
          wrong = read(done) ^ read(attempt)
          return not wrong or f"differs in {sorted(wrong)[:6]}"
context:
  - "No need to connect to anything."
