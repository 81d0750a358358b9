format: 3
prompt: Omar Diallo has changed jobs. In Thunderbird's Personal Address Book, replace his email address with o.diallo@brightwell.example. Also remove Tess Marlow from the address book.
file: .thunderbird/main/abook.sqlite
goals:
  - says: replace his email address with o.diallo@brightwell.example
    set: property[card=Omar Diallo][name=PrimaryEmail]
    to: {value: o.diallo@brightwell.example}
  - says: replace his email address
    set: property[card=Omar Diallo][name=_vCard]
    to: {value: {contains: ["FN:Omar Diallo", o.diallo@brightwell.example], not: {contains: oldfirm}}}
  - says: remove Tess Marlow from the address book
    remove: property[card=Tess Marlow]
    count: any
may_change: ["property[name=LastModifiedDate] value"]
context:
  - Omar Diallo has changed jobs.
