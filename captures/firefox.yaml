name: firefox
base: debian:13
extra_packages: [firefox-esr]
services: [[python3, .local/share/room-booking/server.py]]
command: [firefox-esr, --profile, .mozilla/firefox/main, "http://127.0.0.1:8080/"]
files:
  .local/share/room-booking/server.py: files/room-booking.py
  Documents/bookings.json: files/bookings.json
  # Turns off the first-run pages and telemetry.
  .mozilla/firefox/main/user.js: files/firefox-user.js
tasks:
  - name: book-a-room
    prompt: On the room booking page that is open in Firefox, book the Cedar room for 6 people in the name of Priya Nair.
    file: Documents/bookings.json
    goals:
      - says: book the Cedar room for 6 people in the name of Priya Nair
        add: item
        with: {name: Priya Nair, room: Cedar, people: "6"}
        place: any
    # Firefox moves and deletes files of its profile as it runs.
    may_change: [.mozilla]
    steps:
      # The window opens before the page has loaded. Name then has the focus.
      - wait_window: {title: Room bookings}
      - type: "Priya Nair\tCedar\t6\n"
      - wait_file: Documents/bookings.json
    near_misses:
      # Leaves the room at Alder.
      wrong-room:
        - wait_window: {title: Room bookings}
        - type: "Priya Nair\t\t6\n"
        - wait_file: Documents/bookings.json
