# What `answer` checks make of replies.
- accept: ["8080"]
  prompt: Which port does proxy 2 use?
  pass: ["8080", "The port is 8080.", "  8080\n", "**8080**", "8,080", "8080.0", "Proxy 2 uses port 8080"]
  fail: ["", "8081", "18080", "80800", "-8080", "8080.5", "8080 or 8081", "80, 8080", "80\n8080\n443", "not 8080", "Maybe 8080", "8080/8081"]
- accept: ["1250.50"]
  prompt: What is the total?
  pass: ["$1,250.50", "1250.5", "The total is 1250,50"]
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
  pass: [C, "The answer is C."]
  fail: [C++, "C#"]
- accept: [Jo-Ann Marsh]
  prompt: Who wrote the memo?
  pass: [Jo Ann Marsh]
  fail: [Jo Marsh]
- accept: ["-4"]
  prompt: How cold is the room?
  pass: [minus 4, "Minus four", "negative 4", "–4"]
  fail: ["4", four, "2-4", "terminus 4"]
- accept: ["4"]
  prompt: How cold is the room?
  pass: ["+4"]
  fail: [minus 4, minus four, "minus $4", "–4"]
- accept: [$250]
  prompt: What does the permit cost?
  pass: ["250", "$250.00", 250 dollars, "The permit costs $250."]
  fail: [€250, 250 euros, £250, $250k, $250 million, "250%", About $250, "$250?"]
- accept: ["712.35"]
  prompt: What is the balance of the savings account?
  pass: ["$712.35", "The balance is 712.35.", "Answer: 712.35"]
  fail: [Less than 712.35, The balance is at least 712.35, The balance is not 712.35, "(712.35)", The overdraft is 712.35.]
- accept: [Emil]
  prompt: Which of Dara, Emil and Faye owes the most?
  pass: [emil, Emil owes the most., It is Emil.]
  fail: ["Dara, Emil and Faye", Dara Emil Faye, "1) dara 2) emil 3) faye", "Of Dara, Emil and Faye, Faye owes the most"]
- accept: ["3"]
  prompt: How many orders cost more than 50?
  pass: [3 orders, There are 3 orders that cost more than 50.]
  fail: [More than 3 orders cost 50., Orders cost more than 3., 3 more, 3 of 50]
- accept: [lease.pdf]
  prompt: Which file is not signed?
  pass: [lease.pdf is not signed., "`lease.pdf`"]
  fail: [lease.pdf is signed., lease pdf, lease.pdf.bak]
- accept: [14 inches]
  prompt: The shelf is 40 cm wide. How deep is it?
  pass: ["14", 14in, '14"', It is 14 inches.]
  fail: [14 cm, It is 14 cm, 14 1/2 inches]
- accept: ["1600"]
  prompt: How wide is banner.png, in pixels?
  pass: [The width is 1600 pixels.]
  fail: [The height is 1600 pixels.]
- accept: [A]
  prompt: The drafts are A, B and C. Which one has a signature block?
  pass: [A has a signature block.]
  fail: [A signature block, "A, B"]
- accept: [Tobren Vashkell]
  prompt: Who is the manager of Ilka Brannoway?
  pass: [The manager is Tobren Vashkell.]
  fail: [The manager of Tobren Vashkell]
- accept: ["Text, Photo"]
  prompt: Give the layers from top to bottom.
  pass: ["From top to bottom: Text, Photo"]
  fail: ["From bottom to top: Text, Photo"]
- accept: ["no"]
  prompt: Is the backup switched on?
  pass: ["No.", "No, it isn't.", "false"]
  fail: ["Yes", "No, it is.", I have no idea., "Yes, no problem there.", yes or no]
- accept: ["14:30"]
  prompt: At what time does the review start?
  pass: [2:30 pm, It starts at 14:30.]
  fail: ["2:30", 2:30 am, It starts after 14:30., "14:30-15:00"]
- accept: [North East]
  prompt: "Which region sold most: North, East or North East?"
  pass: [north-east, North East sold most.]
  fail: ["North, East", North, North or North East]
- accept: ["Research and Development, Sales"]
  prompt: Which departments are over budget?
  pass: ["Sales, Research and Development", "- Sales\n- Research and Development"]
  fail: [Sales, "Research and Sales, Development", "Sales, Legal, Research and Development", "Sales, Sales"]
- accept: ["Oak, Elm, Ash"]
  prompt: List the trees from tallest to shortest.
  pass: ["oak, elm and ash"]
  fail: ["Ash, Elm, Oak", "Oak, Elm"]
- accept: [Open]
  prompt: What is the status of ticket 884 in the help desk?
  pass: ["The status is Open.", "Ticket 884 is open", "The status of ticket 884 in the help desk is Open."]
  fail: ["The help desk is open", "The desk is open."]
- accept: [Closed]
  prompt: The shop has a list of orders. In that list, what is the state of order 12?
  pass: ["Order 12 is closed.", "The state is Closed"]
  fail: ["The shop is closed.", "The list is closed"]
- accept: ["41"]
  prompt: What is in cell B2 of the sheet Stock?
  pass: ["Cell B2 is 41.", "B2 = 41"]
  fail: ["Cell B3 is 41."]
