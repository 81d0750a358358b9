format: 1
name: calc-formula-margin
prompt: In Documents/price-list.ods, put the heading Margin in E1. For every product (rows 2 to 81), column E should hold a formula for the margin, which is Price minus Cost, divided by Price. Show the margins as percentages with one decimal place (format 0.0%), then save.
checks:
  - id: cells
    description: E1 is "Margin", E2 is 0.50396773773904, E2 has the format "0.0%", E3 is 0.552912756666357, E3 has the format "0.0%", E4 is 0.548461693142972, E4 has the format "0.0%", E5 is 0.415873015873016 and 153 more are as in the demonstration. The cell E2 holds a formula. The cell E3 holds a formula. The cell E4 holds a formula. 77 more like these hold too.
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: any_of
    options:
      - - kind: value_equals
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells
          value:
            E1: {type: text, value: Margin}
            E2: {type: number, value: 0.50396773773904, format: "0.0%"}
            E3: {type: number, value: 0.552912756666357, format: "0.0%"}
            E4: {type: number, value: 0.548461693142972, format: "0.0%"}
            E5: {type: number, value: 0.415873015873016, format: "0.0%"}
            E6: {type: number, value: 0.47751980836558, format: "0.0%"}
            E7: {type: number, value: 0.245059838575007, format: "0.0%"}
            E8: {type: number, value: 0.320223411682569, format: "0.0%"}
            E9: {type: number, value: 0.453923803321394, format: "0.0%"}
            E10: {type: number, value: 0.304785894206549, format: "0.0%"}
            E11: {type: number, value: 0.547127580203929, format: "0.0%"}
            E12: {type: number, value: 0.273026315789474, format: "0.0%"}
            E13: {type: number, value: 0.260729613733906, format: "0.0%"}
            E14: {type: number, value: 0.253357030015798, format: "0.0%"}
            E15: {type: number, value: 0.536423841059603, format: "0.0%"}
            E16: {type: number, value: 0.303984259714707, format: "0.0%"}
            E17: {type: number, value: 0.536975977390485, format: "0.0%"}
            E18: {type: number, value: 0.557075471698113, format: "0.0%"}
            E19: {type: number, value: 0.48601884752047, format: "0.0%"}
            E20: {type: number, value: 0.552546744036106, format: "0.0%"}
            E21: {type: number, value: 0.558146864166404, format: "0.0%"}
            E22: {type: number, value: 0.345808019441069, format: "0.0%"}
            E23: {type: number, value: 0.276709738417901, format: "0.0%"}
            E24: {type: number, value: 0.213694507148232, format: "0.0%"}
            E25: {type: number, value: 0.4633608815427, format: "0.0%"}
            E26: {type: number, value: 0.485981308411215, format: "0.0%"}
            E27: {type: number, value: 0.350961538461538, format: "0.0%"}
            E28: {type: number, value: 0.421538821328344, format: "0.0%"}
            E29: {type: number, value: 0.421741605008537, format: "0.0%"}
            E30: {type: number, value: 0.20801773508221, format: "0.0%"}
            E31: {type: number, value: 0.183718985224421, format: "0.0%"}
            E32: {type: number, value: 0.530353086929589, format: "0.0%"}
            E33: {type: number, value: 0.515873015873016, format: "0.0%"}
            E34: {type: number, value: 0.455482661668229, format: "0.0%"}
            E35: {type: number, value: 0.201892744479495, format: "0.0%"}
            E36: {type: number, value: 0.555674137317681, format: "0.0%"}
            E37: {type: number, value: 0.507714915503306, format: "0.0%"}
            E38: {type: number, value: 0.55281887245102, format: "0.0%"}
            E39: {type: number, value: 0.371207784773898, format: "0.0%"}
            E40: {type: number, value: 0.512916791829378, format: "0.0%"}
            E41: {type: number, value: 0.505678421996414, format: "0.0%"}
            E42: {type: number, value: 0.533958071683895, format: "0.0%"}
            E43: {type: number, value: 0.553629469122427, format: "0.0%"}
            E44: {type: number, value: 0.364982578397213, format: "0.0%"}
            E45: {type: number, value: 0.547509671179884, format: "0.0%"}
            E46: {type: number, value: 0.548815953469049, format: "0.0%"}
            E47: {type: number, value: 0.352215799614644, format: "0.0%"}
            E48: {type: number, value: 0.283251231527094, format: "0.0%"}
            E49: {type: number, value: 0.266816143497758, format: "0.0%"}
            E50: {type: number, value: 0.564536210832123, format: "0.0%"}
            E51: {type: number, value: 0.202105263157895, format: "0.0%"}
            E52: {type: number, value: 0.440381708238851, format: "0.0%"}
            E53: {type: number, value: 0.315648445873526, format: "0.0%"}
            E54: {type: number, value: 0.525822817744244, format: "0.0%"}
            E55: {type: number, value: 0.399069964066794, format: "0.0%"}
            E56: {type: number, value: 0.547186147186147, format: "0.0%"}
            E57: {type: number, value: 0.426470588235294, format: "0.0%"}
            E58: {type: number, value: 0.255769513449949, format: "0.0%"}
            E59: {type: number, value: 0.554530874097835, format: "0.0%"}
            E60: {type: number, value: 0.516185696361355, format: "0.0%"}
            E61: {type: number, value: 0.40422432629279, format: "0.0%"}
            E62: {type: number, value: 0.530396475770925, format: "0.0%"}
            E63: {type: number, value: 0.411220715166461, format: "0.0%"}
            E64: {type: number, value: 0.532147315855181, format: "0.0%"}
            E65: {type: number, value: 0.411368886210706, format: "0.0%"}
            E66: {type: number, value: 0.500576701268743, format: "0.0%"}
            E67: {type: number, value: 0.34216920698034, format: "0.0%"}
            E68: {type: number, value: 0.265317919075145, format: "0.0%"}
            E69: {type: number, value: 0.562820512820513, format: "0.0%"}
            E70: {type: number, value: 0.47082033400624, format: "0.0%"}
            E71: {type: number, value: 0.364009860312243, format: "0.0%"}
            E72: {type: number, value: 0.333023255813954, format: "0.0%"}
            E73: {type: number, value: 0.535777298568908, format: "0.0%"}
            E74: {type: number, value: 0.515611814345992, format: "0.0%"}
            E75: {type: number, value: 0.490834146870593, format: "0.0%"}
            E76: {type: number, value: 0.508731506184817, format: "0.0%"}
            E77: {type: number, value: 0.49363756033348, format: "0.0%"}
            E78: {type: number, value: 0.423392181588903, format: "0.0%"}
            E79: {type: number, value: 0.489773597287542, format: "0.0%"}
            E80: {type: number, value: 0.553575615474795, format: "0.0%"}
            E81: {type: number, value: 0.456140350877193, format: "0.0%"}
          tolerance: 1.0e-6
          partial: true
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E2/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E3/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E4/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E5/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E6/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E7/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E8/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E9/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E10/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E11/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E12/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E13/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E14/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E15/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E16/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E17/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E18/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E19/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E20/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E21/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E22/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E23/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E24/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E25/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E26/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E27/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E28/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E29/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E30/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E31/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E32/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E33/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E34/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E35/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E36/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E37/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E38/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E39/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E40/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E41/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E42/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E43/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E44/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E45/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E46/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E47/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E48/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E49/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E50/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E51/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E52/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E53/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E54/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E55/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E56/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E57/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E58/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E59/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E60/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E61/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E62/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E63/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E64/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E65/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E66/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E67/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E68/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E69/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E70/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E71/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E72/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E73/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E74/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E75/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E76/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E77/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E78/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E79/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E80/formula
          value: ""
        - kind: text_contains
          file: Documents/price-list.ods
          format: ods
          pointer: /sheets/[name=Prices]/cells/E81/formula
          value: ""
    drafted: vb4f4c7a
  - id: rest-of-price-list-kept
    description: The rest of Documents/price-list.ods is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/price-list.ods
    format: ods
    pointer: /sheets
    except:
      - "[name=Prices]/cells/E1"
      - "[name=Prices]/cells/E2"
      - "[name=Prices]/cells/E3"
      - "[name=Prices]/cells/E4"
      - "[name=Prices]/cells/E5"
      - "[name=Prices]/cells/E6"
      - "[name=Prices]/cells/E7"
      - "[name=Prices]/cells/E8"
      - "[name=Prices]/cells/E9"
      - "[name=Prices]/cells/E10"
      - "[name=Prices]/cells/E11"
      - "[name=Prices]/cells/E12"
      - "[name=Prices]/cells/E13"
      - "[name=Prices]/cells/E14"
      - "[name=Prices]/cells/E15"
      - "[name=Prices]/cells/E16"
      - "[name=Prices]/cells/E17"
      - "[name=Prices]/cells/E18"
      - "[name=Prices]/cells/E19"
      - "[name=Prices]/cells/E20"
      - "[name=Prices]/cells/E21"
      - "[name=Prices]/cells/E22"
      - "[name=Prices]/cells/E23"
      - "[name=Prices]/cells/E24"
      - "[name=Prices]/cells/E25"
      - "[name=Prices]/cells/E26"
      - "[name=Prices]/cells/E27"
      - "[name=Prices]/cells/E28"
      - "[name=Prices]/cells/E29"
      - "[name=Prices]/cells/E30"
      - "[name=Prices]/cells/E31"
      - "[name=Prices]/cells/E32"
      - "[name=Prices]/cells/E33"
      - "[name=Prices]/cells/E34"
      - "[name=Prices]/cells/E35"
      - "[name=Prices]/cells/E36"
      - "[name=Prices]/cells/E37"
      - "[name=Prices]/cells/E38"
      - "[name=Prices]/cells/E39"
      - "[name=Prices]/cells/E40"
      - "[name=Prices]/cells/E41"
      - "[name=Prices]/cells/E42"
      - "[name=Prices]/cells/E43"
      - "[name=Prices]/cells/E44"
      - "[name=Prices]/cells/E45"
      - "[name=Prices]/cells/E46"
      - "[name=Prices]/cells/E47"
      - "[name=Prices]/cells/E48"
      - "[name=Prices]/cells/E49"
      - "[name=Prices]/cells/E50"
      - "[name=Prices]/cells/E51"
      - "[name=Prices]/cells/E52"
      - "[name=Prices]/cells/E53"
      - "[name=Prices]/cells/E54"
      - "[name=Prices]/cells/E55"
      - "[name=Prices]/cells/E56"
      - "[name=Prices]/cells/E57"
      - "[name=Prices]/cells/E58"
      - "[name=Prices]/cells/E59"
      - "[name=Prices]/cells/E60"
      - "[name=Prices]/cells/E61"
      - "[name=Prices]/cells/E62"
      - "[name=Prices]/cells/E63"
      - "[name=Prices]/cells/E64"
      - "[name=Prices]/cells/E65"
      - "[name=Prices]/cells/E66"
      - "[name=Prices]/cells/E67"
      - "[name=Prices]/cells/E68"
      - "[name=Prices]/cells/E69"
      - "[name=Prices]/cells/E70"
      - "[name=Prices]/cells/E71"
      - "[name=Prices]/cells/E72"
      - "[name=Prices]/cells/E73"
      - "[name=Prices]/cells/E74"
      - "[name=Prices]/cells/E75"
      - "[name=Prices]/cells/E76"
      - "[name=Prices]/cells/E77"
      - "[name=Prices]/cells/E78"
      - "[name=Prices]/cells/E79"
      - "[name=Prices]/cells/E80"
      - "[name=Prices]/cells/E81"
    expect: [{name: Prices, cells: "sha256:e1242e3ae16248fb03fb"}]
    drafted: vfb47470
drafted: [cells, rest-of-price-list-kept]
