format: 3
prompt: Sort the orders in Documents/spring-orders.xlsx by Region from A to Z, and within each region by Amount from largest to smallest. Keep the header in row 1 and keep every row together. Save it as .xlsx under the same name.
file: Documents/spring-orders.xlsx
goals:
  - says: ["by Region from A to Z, and within each region by Amount from largest to smallest", keep every row together]
    order: Orders!2:121
    by: [Region, Amount descending]
context:
  - Save it as .xlsx under the same name.
