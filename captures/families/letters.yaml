# Each instance has a text of its own, which LibreOffice converts from a template.
name: letters
command: [soffice, --writer]
files:
  .config/libreoffice/4/user/registrymodifications.xcu: ../files/libreoffice-settings.xcu
tasks:
  - name: reseat-a-guest
    params:
      host: {fake: company}
      guests: &guests
        rows: {min: 5, max: 18}
        columns:
          name: {fake: name}
          city: {fake: city}
          seat: {min: 10, max: 99}
        distinct: [name, seat]
      guest: {row_of: guests}
      other: {row_of: guests}
      seat: {min: 10, max: 99}
      is_free: {require: "seat not in [it.seat for it in guests]"}
    make:
      Documents/guests.docx:
        from: [files/guests.fodt.tera]
        run: [soffice, --headless, --convert-to, docx, guests.fodt]
    command: [soffice, Documents/guests.docx]
    prompt: In Documents/guests.docx, change the seat of {{ guest.name }} to {{ seat }}. Save it, keeping the Word format.
    file: Documents/guests.docx
    goals:
      - says: change the seat of {{ guest.name }} to {{ seat }}
        set: paragraph "{{ guest.name }} of…"
        to: {text: {replace: "{{ guest.seat }}$", by: "{{ seat }}"}}
    may_change: [{polish: edited}]
    context: ["Save it, keeping the Word format."]
    steps:
      - key: Control+Home
      - key: "{{ 'ArrowDown' | times(n=guest.position) }} End Backspace Backspace"
      - type: "{{ seat }}"
      - key: Control+s
      - wait_window: {title: Confirm File Format}
      - key: Enter
      - wait_gone: {title: Confirm File Format}
      - wait_file: Documents/guests.docx
    other_routes:
      from-the-end:
        - key: Control+End
        - key: "{{ 'ArrowUp' | times(n=guests | length + 1 - guest.position) }} End Control+Shift+ArrowLeft"
        - type: "{{ seat }}"
        - key: Control+s
        - wait_window: {title: Confirm File Format}
        - key: Enter
        - wait_gone: {title: Confirm File Format}
        - wait_file: Documents/guests.docx
    near_misses:
      another-guest:
        - key: Control+Home
        - key: "{{ 'ArrowDown' | times(n=other.position) }} End Backspace Backspace"
        - type: "{{ seat }}"
        - key: Control+s
        - wait_window: {title: Confirm File Format}
        - key: Enter
        - wait_gone: {title: Confirm File Format}
        - wait_file: Documents/guests.docx
  - name: strike-a-guest
    params:
      host: {fake: company}
      guests: *guests
      guest: {row_of: guests}
    make:
      Documents/guests.odt:
        from: [files/guests.fodt.tera]
        run: [soffice, --headless, --convert-to, odt, guests.fodt]
    command: [soffice, Documents/guests.odt]
    prompt: The guest from {{ guest.city }} cannot come. Remove that guest's line from Documents/guests.odt, and save it.
    file: Documents/guests.odt
    goals:
      - says: ["The guest from {{ guest.city }} cannot come", Remove that guest's line]
        remove: paragraph "{{ guest.name }} of…"
    may_change: [{polish: edited}]
    steps:
      - key: Control+Home
      - key: "{{ 'ArrowDown' | times(n=guest.position) }} Home Shift+End Delete Delete"
      - key: Control+s
      - wait_file: Documents/guests.odt
    other_routes:
      from-the-end:
        - key: Control+End
        - key: "{{ 'ArrowUp' | times(n=guests | length - guest.position) }} Home Shift+ArrowUp Backspace"
        - key: Control+s
        - wait_file: Documents/guests.odt
    near_misses:
      with-the-next-line:
        - key: Control+Home
        - key: "{{ 'ArrowDown' | times(n=guest.position) }} Home Shift+ArrowDown Shift+End Delete"
        - key: Control+s
        - wait_file: Documents/guests.odt
