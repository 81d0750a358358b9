# What `answer` checks make of replies.
- accept: ["8080"]
  prompt: Which port does proxy 2 use?
  pass: ["8080", "The port is 8080.", "  8080\n", "**8080**", "8,080", "8080.0", "Proxy 2 uses port 8080", "Der Port ist 8080.", "ポートは8080です"]
  fail: ["", "8081", "18080", "80800", "-8080", "8080.5", "8080 or 8081", "80, 8080", "80\n8080\n443", "not 8080", "Maybe 8080", "8080/8081"]
- accept: ["1250.50"]
  prompt: What is the total?
  pass: ["$1,250.50", "1250.5", "The total is 1250,50 €"]
  fail: ["1250", "125050", "-$1,250.50", "1,250.05", "1250.50 and 1300"]
- accept: ["3"]
  prompt: How many orders are late?
  pass: ["three", "Three orders are late.", "3 orders"]
  fail: ["thirteen", "three or four", "2-3", "0.3"]
- accept: ["2026-11-03"]
  prompt: When is it due?
  pass: ["November 3, 2026", "3 Nov 2026", "It is due on 11/03/2026.", "3.11.2026", "the 3rd of November, 2026"]
  fail: ["2026-03-11", "November 3", "Nov 3, 2026 or Nov 4, 2026", "2026-11-03, 2026-12-01"]
- accept: [Ada Marsh, A. Marsh]
  prompt: Who wrote the memo?
  pass: [ada  marsh, "It was written by ada marsh", "Ada Marsh wrote the memo.", "A. Marsh"]
  fail: [Ada, Ada Marshall, "Ada Marsh and Tom Reed", "Tom Reed, Ada Marsh", "tom reed\nada marsh", "It is not Ada Marsh"]
- accept: [blue]
  prompt: Is the header red, green or blue?
  pass: [Blue, "The header is blue."]
  fail: [red, "red green blue", "blue, green", light-bluish]
- accept: ["10.0.2.15"]
  prompt: What is its address?
  pass: ["It is 10.0.2.15."]
  fail: ["10.0.2.150", "10.0.2.15, 10.0.2.16"]
- accept: [teal]
  prompt: Is the header red, green, black, white, grey or teal?
  pass: [The header is teal]
  fail: ["red, teal", "It is teal. It is red."]
- accept: [B+]
  prompt: What grade did the essay get?
  pass: [b+, "It got a B+.", "**B+**"]
  fail: [B, B-, B++, "B+, B"]
- accept: [AB-]
  prompt: What is the donor's blood type?
  pass: ["AB−", "It is ab-."]
  fail: [AB, AB+]
- accept: [C]
  prompt: Beside C++, which language does the project use?
  pass: [C, "C - it says"]
  fail: [C++, "C#"]
- accept: [Jo-Ann Marsh]
  prompt: Who wrote the memo?
  pass: [Jo Ann Marsh, "Jo-Ann Marsh- it says"]
  fail: [Jo Marsh]
- accept: ["-4"]
  prompt: How cold is the room?
  pass: [minus 4, "Minus four degrees", "negative 4", "–4 °C"]
  fail: ["4", four, "2-4", "terminus 4"]
- accept: ["4"]
  prompt: How cold is the room?
  pass: ["+4", "Room – 4"]
  fail: [minus 4, minus four, "minus $4", "–4"]
