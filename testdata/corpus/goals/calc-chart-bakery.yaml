format: 3
prompt: On the Sales sheet of Documents/bakery-sales.xlsx, add a line chart that shows Bread and Pastry over all 36 months, with the months along the X axis. Title it "Bread and Pastry Trend" and give the Y axis the title "Units sold". Leave the data as it is and save in the same format.
file: Documents/bakery-sales.xlsx
goals:
  - says: [add a line chart that shows Bread and Pastry over all 36 months, Title it "Bread and Pastry Trend" and give the Y axis the title "Units sold"]
    add: chart
    with:
      type: line
      title: Bread and Pastry Trend
      axes/y/title: Units sold
      series: {members: [{categories: "Sales!A2:A37", values: "Sales!B2:B37"}, {categories: "Sales!A2:A37", values: "Sales!C2:C37"}]}
    place: {in: sheet "Sales"}
context:
  - Leave the data as it is and save in the same format.
