format: 1
name: thunderbird-contacts
prompt: Omar Diallo has changed jobs. In Thunderbird's Personal Address Book, replace his email address with o.diallo@brightwell.example. Also remove Tess Marlow from the address book.
checks:
  - id: properties-row-value
    description: The value of the properties row "_vCard" holds "BEGIN:VCARD\r\nVERSION:4.0\r\nN:Diallo;Omar;;;\r\nFN:Omar Diallo\r\nEMAIL;PREF=1:o.diallo@brightwell.example\r\nUID:04ab5257-3de9-4a69-9b4c-6ac22169cf45\r\nEND….
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: text_contains
    file: ".thunderbird/main/abook.sqlite"
    format: sqlite
    pointer: /tables/properties/rows/[name=_vCard][card=04ab5257-3de9-4a69-9b4c-6ac22169cf45]/value
    value: "BEGIN:VCARD\r\nVERSION:4.0\r\nN:Diallo;Omar;;;\r\nFN:Omar Diallo\r\nEMAIL;PREF=1:o.diallo@brightwell.example\r\nUID:04ab5257-3de9-4a69-9b4c-6ac22169cf45\r\nEND:VCARD"
    drafted: vf06ea38
  - id: properties-row-value-2
    description: The value of the properties row "PrimaryEmail" is "o.diallo@brightwell.example".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: value_equals
    file: ".thunderbird/main/abook.sqlite"
    format: sqlite
    pointer: /tables/properties/rows/[name=PrimaryEmail][value=o.diallo@brightwell.example]/value
    value: o.diallo@brightwell.example
    drafted: v44abb3b
  - id: properties-row-vcard-removed
    description: ".thunderbird/main/abook.sqlite no longer has the properties row \"_vCard\"."
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: member_count
    file: ".thunderbird/main/abook.sqlite"
    format: sqlite
    pointer: /tables/properties/rows
    matching: "[name=_vCard][value=BEGIN:VCARD\r\nVERSION:4.0\r\nN:Marlow;Tess;;;\r\nFN:Tess Marlow\r\nEMAIL;PREF=1:tess@marlow.example\r\nUID:df0b3064-a484-4a95-802a-ee1aa5e89081\r\nEND:VCARD\r\n]"
    equals: 0
    drafted: v014141e
  - id: properties-row-displayname-removed
    description: ".thunderbird/main/abook.sqlite no longer has the properties row \"DisplayName\"."
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: member_count
    file: ".thunderbird/main/abook.sqlite"
    format: sqlite
    pointer: /tables/properties/rows
    matching: "[name=DisplayName][value=Tess Marlow]"
    equals: 0
    drafted: v898de33
  - id: properties-row-firstname-removed
    description: ".thunderbird/main/abook.sqlite no longer has the properties row \"FirstName\"."
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: member_count
    file: ".thunderbird/main/abook.sqlite"
    format: sqlite
    pointer: /tables/properties/rows
    matching: "[name=FirstName][value=Tess]"
    equals: 0
    drafted: veb56981
  - id: properties-row-lastname-removed
    description: ".thunderbird/main/abook.sqlite no longer has the properties row \"LastName\"."
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: member_count
    file: ".thunderbird/main/abook.sqlite"
    format: sqlite
    pointer: /tables/properties/rows
    matching: "[name=LastName][value=Marlow]"
    equals: 0
    drafted: v813cb00
  - id: properties-row-primaryemail-removed
    description: ".thunderbird/main/abook.sqlite no longer has the properties row \"PrimaryEmail\"."
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: member_count
    file: ".thunderbird/main/abook.sqlite"
    format: sqlite
    pointer: /tables/properties/rows
    matching: "[name=PrimaryEmail][value=tess@marlow.example]"
    equals: 0
    drafted: v9c9d676
  - id: thunderbird-main-datareporting-glean-pending-pings
    description: ".thunderbird/main/datareporting/glean/pending_pings/18d5dee2-e442-446c-b244-01619fa446f6 has exactly 3 lines with \"\". .thunderbird/main/datareporting/glean/pending_pings/18d5dee2-e442-446c-b244-01619fa446f6 has exactly one line with \":\\\"default\\\",\\\"app_build\\\":\\\"20261207181813\\\",\\\"os_version\\\":\\\"7.3\\\",\\\"os\\\":\\\"Linux\\\",\\\"architecture\\\":\\\"x86_64\\\",\\\"app_display_version\\\":\\\"153.9.0esr\\\",\\\"locale\\\":\\\"en-US\\\"},\\\"events\\\":[{\\\"timestamp\\\":0,\\\"category\\\":\\\"mail\\\",\\\"name\\\":\\\"ui_interaction\\\",\\\"extra\\\":{\\\"glean_timestamp\\\":\\\"1798218102023\\\",\\\"id\\\":\\\"booksPaneCreateContact\\\",\\\"source\\\":\\\"addressbook\\\"}},{\\\"timestamp\\\":2805,\\\"category\\\":\\\"mail\\\",\\\"name\\\":\\\"ui_interaction\\\",\\\"extra\\\":{\\\"glean_timestamp\\\":\\\"1798218104828\\\",\\\"id\\\":\\\"vcard-n-lastname\\\",\\\"source\\\":\\\"addressbook\\\"}},{\\\"timestamp\\\":3757,\\\"category\\\":\\\"mail\\\",\\\"name\\\":\\\"ui_interaction\\\",\\\"extra\\\":{\\\"id\\\":\\\"vcard-email-address\\\",\\\"source\\\":\\\"addressbook\\\",\\\"glean_timestamp\\\":\\\"1798218105779\\\"}},{\\\"timestamp\\\":6533,\\\"category\\\":\\\"mail\\\",\\\"name\\\":\\\"ui_interaction\\\",\\\"extra\\\":{\\\"glean_timestamp\\\":\\\"1798218108556\\\",\\\"source\\\":\\\"addressbook\\\",\\\"id\\\":\\\"saveEditButton\\\"}},{\\\"timestamp\\\":7155,\\\"category\\\":\\\"mail\\\",\\\"name\\\":\\\"ui_interaction\\\",\\\"extra\\\":{\\\"id\\\":\\\"booksPaneCreateContact\\\",\\\"glean_timestamp\\\":\\\"1798218109178\\\",\\\"source\\\":\\\"addressbook\\\"}},{\\\"timestamp\\\":9043,\\\"category\\\":\\\"mail\\\",\\\"name\\\":\\\"ui_interaction\\\",\\\"extra\\\":{\\\"source\\\":\\\"addressbook\\\",\\\"glean_timestamp\\\":\\\"1798218111065\\\",\\\"id\\\":\\\"vcard-n-lastname\\\"}},{\\\"timestamp\\\":11286,\\\"category\\\":\\\"mail\\\",\\\"name\\\":\\\"ui_interaction\\\",\\\"extra\\\":{\\\"source\\\":\\\"addressbook\\\",\\\"id\\\":\\\"vcard-email-address\\\",\\\"glean_timestamp\\\":\\\"1798218113308\\\"}},{\\\"timestamp\\\":13121,\\\"category\\\":\\\"mail\\\",\\\"name\\\":\\\"ui_interaction\\\",\\\"extra\\\":{\\\"glean_timestamp\\\":\\\"1798218115144\\\",\\\"id\\\":\\\"saveEditButton\\\",\\\"source\\\":\\\"addressbook\\\"}},{\\\"timestamp\\\":14021,\\\"category\\\":\\\"mail\\\",\\\"name\\\":\\\"ui_interaction\\\",\\\"extra\\\":{\\\"source\\\":\\\"addressbook\\\",\\\"glean_timestamp\\\":\\\"1798218116044\\\",\\\"id\\\":\\\"booksPaneCreateContact\\\"}},{\\\"timestamp\\\":16191,\\\"category\\\":\\\"mail\\\",\\\"name\\\":\\\"ui_interaction\\\",\\\"extra\\\":{\\\"source\\\":\\\"addressbook\\\",\\\"glean_timestamp\\\":\\\"1798218118214\\\",\\\"id\\\":\\\"vcard-n-lastname\\\"}},{\\\"timestamp\\\":17020,\\\"category\\\":\\\"mail\\\",\\\"name\\\":\\\"ui_interaction\\\",\\\"extra\\\":{\\\"id\\\":\\\"vcard-email-address\\\",\\\"glean_timestamp\\\":\\\"1798218119043\\\",\\\"source\\\":\\\"addressbook\\\"}},{\\\"timestamp\\\":18927,\\\"category\\\":\\\"mail\\\",\\\"name\\\":\\\"ui_interaction\\\",\\\"extra\\\":{\\\"source\\\":\\\"addressbook\\\",\\\"glean_timestamp\\\":\\\"1798218120950\\\",\\\"id\\\":\\\"saveEditButton\\\"}}]}\"."
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: any_of
    options:
      - - kind: line_count
          file: ".thunderbird/main/datareporting/glean/pending_pings/18d5dee2-e442-446c-b244-01619fa446f6"
          contains: ""
          equals: 3
        - kind: line_count
          file: ".thunderbird/main/datareporting/glean/pending_pings/18d5dee2-e442-446c-b244-01619fa446f6"
          contains: ":\"default\",\"app_build\":\"20261207181813\",\"os_version\":\"7.3\",\"os\":\"Linux\",\"architecture\":\"x86_64\",\"app_display_version\":\"153.9.0esr\",\"locale\":\"en-US\"},\"events\":[{\"timestamp\":0,\"category\":\"mail\",\"name\":\"ui_interaction\",\"extra\":{\"glean_timestamp\":\"1798218102023\",\"id\":\"booksPaneCreateContact\",\"source\":\"addressbook\"}},{\"timestamp\":2805,\"category\":\"mail\",\"name\":\"ui_interaction\",\"extra\":{\"glean_timestamp\":\"1798218104828\",\"id\":\"vcard-n-lastname\",\"source\":\"addressbook\"}},{\"timestamp\":3757,\"category\":\"mail\",\"name\":\"ui_interaction\",\"extra\":{\"id\":\"vcard-email-address\",\"source\":\"addressbook\",\"glean_timestamp\":\"1798218105779\"}},{\"timestamp\":6533,\"category\":\"mail\",\"name\":\"ui_interaction\",\"extra\":{\"glean_timestamp\":\"1798218108556\",\"source\":\"addressbook\",\"id\":\"saveEditButton\"}},{\"timestamp\":7155,\"category\":\"mail\",\"name\":\"ui_interaction\",\"extra\":{\"id\":\"booksPaneCreateContact\",\"glean_timestamp\":\"1798218109178\",\"source\":\"addressbook\"}},{\"timestamp\":9043,\"category\":\"mail\",\"name\":\"ui_interaction\",\"extra\":{\"source\":\"addressbook\",\"glean_timestamp\":\"1798218111065\",\"id\":\"vcard-n-lastname\"}},{\"timestamp\":11286,\"category\":\"mail\",\"name\":\"ui_interaction\",\"extra\":{\"source\":\"addressbook\",\"id\":\"vcard-email-address\",\"glean_timestamp\":\"1798218113308\"}},{\"timestamp\":13121,\"category\":\"mail\",\"name\":\"ui_interaction\",\"extra\":{\"glean_timestamp\":\"1798218115144\",\"id\":\"saveEditButton\",\"source\":\"addressbook\"}},{\"timestamp\":14021,\"category\":\"mail\",\"name\":\"ui_interaction\",\"extra\":{\"source\":\"addressbook\",\"glean_timestamp\":\"1798218116044\",\"id\":\"booksPaneCreateContact\"}},{\"timestamp\":16191,\"category\":\"mail\",\"name\":\"ui_interaction\",\"extra\":{\"source\":\"addressbook\",\"glean_timestamp\":\"1798218118214\",\"id\":\"vcard-n-lastname\"}},{\"timestamp\":17020,\"category\":\"mail\",\"name\":\"ui_interaction\",\"extra\":{\"id\":\"vcard-email-address\",\"glean_timestamp\":\"1798218119043\",\"source\":\"addressbook\"}},{\"timestamp\":18927,\"category\":\"mail\",\"name\":\"ui_interaction\",\"extra\":{\"source\":\"addressbook\",\"glean_timestamp\":\"1798218120950\",\"id\":\"saveEditButton\"}}]}"
          equals: 1
    drafted: v9f63e95
  - id: has-submit-thunderbird-desktop-baseline-1
    description: ".thunderbird/main/datareporting/glean/pending_pings/432e0058-a4c6-47c5-a114-ef9467f2e907 has exactly 3 lines with \"\". .thunderbird/main/datareporting/glean/pending_pings/77b3a7a6-17cc-4788-b329-667eb68c504a has exactly 3 lines with \"\". .thunderbird/main/datareporting/glean/pending_pings/77b3a7a6-17cc-4788-b329-667eb68c504a has exactly one line with \":{\\\"object\\\":{\\\"addons.active_addons\\\":[{\\\"id\\\":\\\"tbpro-system-add-on@thunderbird.net\\\",\\\"blocklisted\\\":false,\\\"description\\\":\\\"Thundermail gives you an email address, appointment scheduling, and the ability to send large files \\\",\\\"name\\\":\\\"Thundermail\\\",\\\"userDisabled\\\":false,\\\"appDisabled\\\":false,\\\"version\\\":\\\"2.0.30\\\",\\\"scope\\\":4,\\\"addonType\\\":\\\"extension\\\",\\\"foreignInstall\\\":false,\\\"hasBinaryComponents\\\":false,\\\"installDay\\\":0,\\\"updateDay\\\":0,\\\"isSystem\\\":true,\\\"isWebExtension\\\":true,\\\"multiprocessCompatible\\\":true,\\\"quarantineIgnoredByApp\\\":true,\\\"quarantineIgnoredByUser\\\":false}],\\\"addons.theme\\\":{\\\"id\\\":\\\"default-theme@mozilla.org\\\",\\\"blocklisted\\\":false,\\\"description\\\":\\\"Follow the operating system setting for buttons, menus, and windows.\\\",\\\"name\\\":\\\"System theme — auto\\\",\\\"userDisabled\\\":false,\\\"appDisabled\\\":false,\\\"version\\\":\\\"1.4.2\\\",\\\"scope\\\":4,\\\"foreignInstall\\\":false,\\\"hasBinaryComponents\\\":false,\\\"installDay\\\":20812,\\\"updateDay\\\":20812},\\\"addons.active_g_m_plugins\\\":[{\\\"id\\\":\\\"dummy-gmp\\\",\\\"version\\\":\\\"0.1\\\",\\\"userDisabled\\\":false,\\\"applyBackgroundUpdates\\\":1}]}}}\". .thunderbird/main/datareporting/glean/pending_pings/79a239c8-b76b-4dcd-b6b4-9f72bc544e0a has exactly 3 lines with \"\"."
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: any_of
    options:
      - - kind: line_count
          file: ".thunderbird/main/datareporting/glean/pending_pings/432e0058-a4c6-47c5-a114-ef9467f2e907"
          contains: ""
          equals: 3
        - kind: any_of
          options:
            - - kind: line_count
                file: ".thunderbird/main/datareporting/glean/pending_pings/77b3a7a6-17cc-4788-b329-667eb68c504a"
                contains: ""
                equals: 3
              - kind: line_count
                file: ".thunderbird/main/datareporting/glean/pending_pings/77b3a7a6-17cc-4788-b329-667eb68c504a"
                contains: ":{\"object\":{\"addons.active_addons\":[{\"id\":\"tbpro-system-add-on@thunderbird.net\",\"blocklisted\":false,\"description\":\"Thundermail gives you an email address, appointment scheduling, and the ability to send large files \",\"name\":\"Thundermail\",\"userDisabled\":false,\"appDisabled\":false,\"version\":\"2.0.30\",\"scope\":4,\"addonType\":\"extension\",\"foreignInstall\":false,\"hasBinaryComponents\":false,\"installDay\":0,\"updateDay\":0,\"isSystem\":true,\"isWebExtension\":true,\"multiprocessCompatible\":true,\"quarantineIgnoredByApp\":true,\"quarantineIgnoredByUser\":false}],\"addons.theme\":{\"id\":\"default-theme@mozilla.org\",\"blocklisted\":false,\"description\":\"Follow the operating system setting for buttons, menus, and windows.\",\"name\":\"System theme — auto\",\"userDisabled\":false,\"appDisabled\":false,\"version\":\"1.4.2\",\"scope\":4,\"foreignInstall\":false,\"hasBinaryComponents\":false,\"installDay\":20812,\"updateDay\":20812},\"addons.active_g_m_plugins\":[{\"id\":\"dummy-gmp\",\"version\":\"0.1\",\"userDisabled\":false,\"applyBackgroundUpdates\":1}]}}}"
                equals: 1
        - kind: line_count
          file: ".thunderbird/main/datareporting/glean/pending_pings/79a239c8-b76b-4dcd-b6b4-9f72bc544e0a"
          contains: ""
          equals: 3
    drafted: v177504d
  - id: rest-of-abook-kept
    description: The rest of .thunderbird/main/abook.sqlite is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: ".thunderbird/main/abook.sqlite"
    format: sqlite
    pointer: /tables
    except:
      - sqlite_*
      - properties/rows/[name=_vCard][card=04ab5257-3de9-4a69-9b4c-6ac22169cf45]/value
      - properties/rows/[name=PrimaryEmail][value=omar@oldfirm.example]/value
      - properties/rows/[name=PrimaryEmail][value=o.diallo@brightwell.example]/value
      - "properties/rows/[name=_vCard][value=BEGIN:VCARD\r\nVERSION:4.0\r\nN:Marlow;Tess;;;\r\nFN:Tess Marlow\r\nEMAIL;PREF=1:tess@marlow.example\r\nUID:df0b3064-a484-4a95-802a-ee1aa5e89081\r\nEND:VCARD\r\n]"
      - properties/rows/[name=DisplayName][value=Tess Marlow]
      - properties/rows/[name=FirstName][value=Tess]
      - properties/rows/[name=LastName][value=Marlow]
      - properties/rows/[name=PrimaryEmail][value=tess@marlow.example]
      - properties/rows/*/value
      - properties/rows/[name=PopularityIndex][card=df0b3064-a484-4a95-802a-ee1aa5e89081]
      - properties/rows/[name=LastModifiedDate][card=df0b3064-a484-4a95-802a-ee1aa5e89081]
    expect:
      list_cards: {columns: [list, card], rows: []}
      lists: {columns: [uid, name, nickName, description], rows: []}
      properties:
        columns: [card, name, value]
        rows:
          - sha256:f9d585864ef0d2f0efc6
          - sha256:20c35e6dc58c0b471d0e
          - sha256:348ef33a13f3dcd23f5d
          - sha256:049d4bd75bb06fdff777
          - sha256:0b2987636f66a20ff8be
          - sha256:564c8bef1421d3b24cbd
          - sha256:1381d768ba8d6f2abcb9
          - sha256:1cf1632e389a9cd78b11
          - sha256:4115a03126ad04e166d4
          - sha256:6eb80e4a32e9ffb0ed78
          - sha256:727c5c34a1d8b30a842a
          - sha256:9bafee021a5000fa6b75
          - sha256:8e423615c9d01ef03bd5
          - sha256:6592c359ede133c88e2e
    drafted: v47590c7
drafted:
  - properties-row-value
  - properties-row-value-2
  - properties-row-vcard-removed
  - properties-row-displayname-removed
  - properties-row-firstname-removed
  - properties-row-lastname-removed
  - properties-row-primaryemail-removed
  - thunderbird-main-datareporting-glean-pending-pings
  - has-submit-thunderbird-desktop-baseline-1
  - rest-of-abook-kept
