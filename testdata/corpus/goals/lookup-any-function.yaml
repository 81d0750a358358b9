format: 3
prompt: In Documents/parcels.xlsx, fill C2:C5 with a formula that looks up each parcel's postage from its weight, using the named ranges. Save it.
file: Documents/parcels.xlsx
goals:
  - says: fill C2:C5 with a formula that looks up each parcel's postage from its weight, using the named ranges
    set: Parcels!C2:C5
    to: {value: done, formula: {matches: '(?i).*\b(BandFrom|BandPrice|Bands)\b.*'}}
    follows: ["Parcels!B2:B5"]
context:
  - Save it.
