format: 3
name: hotel-rota-print
prompt: "The March rota (Documents/rota.xlsx, sheet March) has to go on the noticeboard. Work out the Hours column as decimal hours worked, e.g. 7.5, with the break taken off; watch out, some shifts run past midnight. Hide the Hourly pay column, but don't delete it, payroll needs it. Set the sheet up to print landscape, one page wide, with the heading row repeated on every page. Then save, and export only that sheet as rota-march.pdf on my Desktop. Obviously no pay rates in the PDF."
file: Documents/rota.xlsx
goals:
  - says: Work out the Hours column as decimal hours worked
    set: March!G2:G63
    to: {value: {near: done, within: 0.0051}, decimals: {not: 0}}
  - {says: Hide the Hourly pay column, set: "March!H:H", to: {hidden: true}}
  - says: print landscape, one page wide, with the heading row repeated on every page
    set: sheet "March"
    to: {page/landscape: true, page/fit/width: 1, page/fit/height: any, page/repeated: "1:1"}
  - says: [export only that sheet as rota-march.pdf, no pay rates in the PDF]
    add: file
    with: {path: Desktop/rota-march.pdf, words: {same_as: Documents/rota.xlsx sheet "March"}}
    needs: above
  - {says: print landscape, file: Desktop/rota-march.pdf, holds: final page 1, is: {width: {at_least: 25}}}
may_change: [{polish: edited}, "March!G:G number_format"]
context: ["The March rota (Documents/rota.xlsx, sheet March) has to go on the noticeboard.", "7.5, with the break taken off; watch out, some shifts run past midnight."]
