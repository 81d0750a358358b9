format: 3
name: osmo-contacts
prompt: "Please update my contacts in Osmo. Dora Pellam has a new e-mail address, d.pellam@example.net, which replaces her old one. Ewan Thistle has retired, so remove him. Add our new plumber, Hugo Brennick, to the Trades group, with 555-0177 as his cell phone."
file: .local/share/osmo/contacts_records.xml
goals:
  - {says: Dora Pellam has a new e-mail address, set: "record[last_name=Pellam]", to: {email_1: d.pellam@example.net}}
  - {says: so remove him, remove: "record[last_name=Thistle]"}
  - {says: Add our new plumber, add: record, with: {group: Trades, first_name: Hugo, last_name: Brennick, cell_phone_1: 555-0177}, place: any}
may_change: [record order]
context: ["Please update my contacts in Osmo."]
