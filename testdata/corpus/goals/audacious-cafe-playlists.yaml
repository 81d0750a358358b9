format: 3
name: audacious-cafe-playlists
prompt: "In Audacious, take the Dray Union tracks out of my \"Cafe morning\" playlist. Rename \"Untitled mix\" to \"Closing time\" and add Low Tide to the end of it (the file is in Music). Then export the finished Closing time playlist as Music/closing-time.m3u. Quit Audacious at the end so that the playlists get saved."
goals:
  - says: [take the Dray Union tracks out, Rename "Untitled mix" to "Closing time" and add Low Tide to the end of it]
    answers_for: [.config/audacious/playlists]
    python: |
      from urllib.parse import unquote
      def read(state):
          lists = []
          for number in state[".config/audacious/playlists/order"].text.split():
              lines = unquote(state[f".config/audacious/playlists/{number}.audpl"].text).splitlines()
              lists.append([lines[0].strip()] + [line for line in lines if line.startswith("uri=")])
          return sorted(one for one in lists if one != ["title=New Playlist"])
      def check(seed, done, attempt):
          return read(attempt) == read(done) or f"the playlists are {read(attempt)}"
  - says: export the finished Closing time playlist as Music/closing-time.m3u
    answers_for: [Music/closing-time.m3u]
    python: |
      def read(state):
          lines = state["Music/closing-time.m3u"].text.split("\n")
          return [line.strip().split("/home/user/Music/")[-1].removeprefix("./") for line in lines if line.strip() and line[0] != "#"]
      def check(seed, done, attempt):
          return attempt.get("Music/closing-time.m3u") is not None and read(attempt) == read(done) or "no export with the right tracks"
context:
  - "Quit Audacious at the end so that the playlists get saved."
