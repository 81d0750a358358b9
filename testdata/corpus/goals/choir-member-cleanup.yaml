format: 3
name: choir-member-cleanup
prompt: "The Members sheet in Documents/choir-members.ods has got messy. Please:\n1. Remove the duplicate rows. A duplicate is the same member number; keep the row with the latest Updated date.\n2. Fill in the Surname and First name columns from the Name column (leave Name as it is).\n3. Make the email addresses all lower case, with no spaces before or after.\n4. Sort the list by Section A-Z, and by surname A-Z within each section.\nThen save it."
file: Documents/choir-members.ods
goals:
  - {says: [Remove the duplicate rows, keep the row with the latest Updated date], remove: ["Members!3:3", "Members!14:14", "Members!18:18", "Members!22:22"]}
  - says: Fill in the Surname and First name columns
    set: ["Members!C2:D2", "Members!C4:D13", "Members!C15:D17", "Members!C19:D21", "Members!C23:D25"]
    to: {value: done}
  - says: Make the email addresses all lower case
    set: [Members!F2, "Members!F4:F13", "Members!F15:F17", "Members!F19:F21", "Members!F23:F25"]
    to: {value: done}
  - says: Sort the list by Section A-Z
    order: ["Members!2:2", "Members!4:13", "Members!15:17", "Members!19:21", "Members!23:25"]
    by: [E, C]
may_change: [{polish: edited}]
context: ["The Members sheet in Documents/choir-members.ods has got messy.", "Please:", "Then save it."]
