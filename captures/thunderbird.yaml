name: thunderbird
base: debian:13
extra_packages: [thunderbird]
command: [thunderbird, --profile, .thunderbird/main]
files:
  # Turns off the first-run pages and telemetry, and sets up local folders.
  .thunderbird/main/user.js: files/thunderbird-user.js
tasks:
  - name: add-a-contact
    prompt: >-
      In Thunderbird, add a contact to the Personal Address Book with the first name Priya, the last name Nair and the
      email address priya.nair@example.org.
    file: .thunderbird/main/abook.sqlite
    goals:
      - says: add a contact to the Personal Address Book with the first name Priya, the last name Nair
        holds: final property[name=_vCard]
        count: 1
        is: {value: {matches: '(?s).*\nN:Nair;Priya;.*'}}
      - says: the email address priya.nair@example.org
        holds: final property[name=PrimaryEmail]
        count: 1
        is: {value: priya.nair@example.org}
        needs: above
    # The profile starts with no mail and no address book, so it has nothing to guard.
    may_change: [.thunderbird]
    steps:
      - key: Control+Shift+b
      - wait_window: {title: Address Book}
      - key: Control+n
      # First name has the focus. Enter saves the contact.
      - type: Priya
      - {click: [1100, 238], in: {title: Address Book}}
      - type: Nair
      - {click: [980, 470], in: {title: Address Book}}
      - type: "priya.nair@example.org\n"
      - wait_file: .thunderbird/main/abook.sqlite
    near_misses:
      no-email:
        - key: Control+Shift+b
        - wait_window: {title: Address Book}
        - key: Control+n
        - type: Priya
        - {click: [1100, 238], in: {title: Address Book}}
        - type: "Nair\n"
        - wait_file: .thunderbird/main/abook.sqlite
