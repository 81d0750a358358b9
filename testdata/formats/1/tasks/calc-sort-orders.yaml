format: 1
name: calc-sort-orders
prompt: Sort the orders in Documents/spring-orders.xlsx by Region from A to Z, and within each region by Amount from largest to smallest. Keep the header in row 1 and keep every row together. Save it as .xlsx under the same name.
checks:
  - id: cells
    description: A2 is "SO-4167", B2 is 46094, C2 is "Kit Lanyon", D2 is "East", E2 is 2467.58, A3 is "SO-4210", B3 is 46137, C3 is "Cleo Dunmore" and 555 more are as in the demonstration.
    why: "Goal: the demonstration changed this, and the prompt speaks of it."
    kind: value_equals
    file: Documents/spring-orders.xlsx
    format: xlsx
    pointer: /sheets/[name=Orders]/cells
    value:
      A2: {type: text, value: SO-4167}
      B2: {type: number, value: 46094}
      C2: {type: text, value: Kit Lanyon}
      D2: {type: text, value: East}
      E2: {type: number, value: 2467.58}
      A3: {type: text, value: SO-4210}
      B3: {type: number, value: 46137}
      C3: {type: text, value: Cleo Dunmore}
      D3: {type: text, value: East}
      E3: {type: number, value: 2386.6}
      A4: {type: text, value: SO-4128}
      B4: {type: number, value: 46055}
      C4: {type: text, value: Bram Brindle}
      D4: {type: text, value: East}
      E4: {type: number, value: 2272.11}
      A5: {type: text, value: SO-4185}
      B5: {type: number, value: 46112}
      C5: {type: text, value: Otto Oakes}
      E5: {type: number, value: 2199.91}
      A6: {type: text, value: SO-4159}
      B6: {type: number, value: 46086}
      C6: {type: text, value: Nia Glenby}
      E6: {type: number, value: 2080.98}
      A7: {type: text, value: SO-4147}
      B7: {type: number, value: 46074}
      C7: {type: text, value: Rafa Holloway}
      D7: {type: text, value: East}
      E7: {type: number, value: 2059.92}
      A8: {type: text, value: SO-4143}
      B8: {type: number, value: 46070}
      C8: {type: text, value: Dev Holloway}
      D8: {type: text, value: East}
      E8: {type: number, value: 2002.65}
      A9: {type: text, value: SO-4120}
      B9: {type: number, value: 46047}
      C9: {type: text, value: Juno Holloway}
      D9: {type: text, value: East}
      E9: {type: number, value: 1894.96}
      A10: {type: text, value: SO-4177}
      B10: {type: number, value: 46104}
      C10: {type: text, value: Kit Farrow}
      D10: {type: text, value: East}
      E10: {type: number, value: 1776.71}
      A11: {type: text, value: SO-4203}
      B11: {type: number, value: 46130}
      C11: {type: text, value: Rafa Oakes}
      E11: {type: number, value: 1774.7}
      A12: {type: text, value: SO-4144}
      B12: {type: number, value: 46071}
      C12: {type: text, value: Juno Dunmore}
      D12: {type: text, value: East}
      E12: {type: number, value: 1564.53}
      A13: {type: text, value: SO-4109}
      B13: {type: number, value: 46036}
      C13: {type: text, value: Otto Ashgrove}
      D13: {type: text, value: East}
      E13: {type: number, value: 1537.66}
      A14: {type: text, value: SO-4165}
      B14: {type: number, value: 46092}
      C14: {type: text, value: Kit Holloway}
      E14: {type: number, value: 1527.33}
      A15: {type: text, value: SO-4212}
      B15: {type: number, value: 46139}
      C15: {type: text, value: Ivo Ingram}
      D15: {type: text, value: East}
      E15: {type: number, value: 1506.88}
      A16: {type: text, value: SO-4117}
      B16: {type: number, value: 46044}
      C16: {type: text, value: Bram Ingram}
      D16: {type: text, value: East}
      E16: {type: number, value: 1458.84}
      A17: {type: text, value: SO-4209}
      B17: {type: number, value: 46136}
      C17: {type: text, value: Otto Jessop}
      D17: {type: text, value: East}
      E17: {type: number, value: 1435.2}
      A18: {type: text, value: SO-4122}
      B18: {type: number, value: 46049}
      C18: {type: text, value: Ivo Ashgrove}
      D18: {type: text, value: East}
      E18: {type: number, value: 1433.13}
      A19: {type: text, value: SO-4189}
      B19: {type: number, value: 46116}
      C19: {type: text, value: Pia Dunmore}
      E19: {type: number, value: 1415.11}
      A20: {type: text, value: SO-4125}
      B20: {type: number, value: 46052}
      C20: {type: text, value: Ada Dunmore}
      D20: {type: text, value: East}
      E20: {type: number, value: 1263.73}
      A21: {type: text, value: SO-4183}
      B21: {type: number, value: 46110}
      C21: {type: text, value: Pia Ingram}
      E21: {type: number, value: 1119.01}
      A22: {type: text, value: SO-4126}
      B22: {type: number, value: 46053}
      C22: {type: text, value: Cleo Jessop}
      E22: {type: number, value: 1056.06}
      A23: {type: text, value: SO-4104}
      B23: {type: number, value: 46031}
      C23: {type: text, value: Quin Glenby}
      D23: {type: text, value: East}
      E23: {type: number, value: 984.81}
      A24: {type: text, value: SO-4170}
      B24: {type: number, value: 46097}
      C24: {type: text, value: Quin Norcott}
      E24: {type: number, value: 973.18}
      A25: {type: text, value: SO-4208}
      B25: {type: number, value: 46135}
      C25: {type: text, value: Lena Kestrel}
      D25: {type: text, value: East}
      E25: {type: number, value: 870.61}
      A26: {type: text, value: SO-4201}
      B26: {type: number, value: 46128}
      C26: {type: text, value: Kit Corvane}
      D26: {type: text, value: East}
      E26: {type: number, value: 748.17}
      A27: {type: text, value: SO-4130}
      B27: {type: number, value: 46057}
      C27: {type: text, value: Nia Norcott}
      E27: {type: number, value: 622.96}
      A28: {type: text, value: SO-4119}
      B28: {type: number, value: 46046}
      C28: {type: text, value: Lena Elwick}
      E28: {type: number, value: 517.64}
      A29: {type: text, value: SO-4205}
      B29: {type: number, value: 46132}
      C29: {type: text, value: Bram Lanyon}
      D29: {type: text, value: East}
      E29: {type: number, value: 442.55}
      A30: {type: text, value: SO-4103}
      B30: {type: number, value: 46030}
      C30: {type: text, value: Cleo Corvane}
      E30: {type: number, value: 356.89}
      A31: {type: text, value: SO-4112}
      B31: {type: number, value: 46039}
      C31: {type: text, value: Kit Ashgrove}
      D31: {type: text, value: East}
      E31: {type: number, value: 49.51}
      A32: {type: text, value: SO-4198}
      B32: {type: number, value: 46125}
      C32: {type: text, value: Pia Marrick}
      D32: {type: text, value: North}
      E32: {type: number, value: 2450.17}
      A33: {type: text, value: SO-4155}
      B33: {type: number, value: 46082}
      C33: {type: text, value: Quin Ingram}
      D33: {type: text, value: North}
      E33: {type: number, value: 2427.13}
      A34: {type: text, value: SO-4194}
      B34: {type: number, value: 46121}
      C34: {type: text, value: Femi Glenby}
      D34: {type: text, value: North}
      E34: {type: number, value: 2385.31}
      A35: {type: text, value: SO-4169}
      B35: {type: number, value: 46096}
      C35: {type: text, value: Bram Ashgrove}
      E35: {type: number, value: 2318.89}
      A36: {type: text, value: SO-4133}
      B36: {type: number, value: 46060}
      C36: {type: text, value: Femi Elwick}
      D36: {type: text, value: North}
      E36: {type: number, value: 2290.52}
      A37: {type: text, value: SO-4150}
      B37: {type: number, value: 46077}
      C37: {type: text, value: Pia Oakes}
      D37: {type: text, value: North}
      E37: {type: number, value: 2283.92}
      A38: {type: text, value: SO-4114}
      B38: {type: number, value: 46041}
      C38: {type: text, value: Otto Corvane}
      D38: {type: text, value: North}
      E38: {type: number, value: 2210.37}
      A39: {type: text, value: SO-4218}
      B39: {type: number, value: 46145}
      C39: {type: text, value: Nia Holloway}
      E39: {type: number, value: 2195.01}
      A40: {type: text, value: SO-4164}
      B40: {type: number, value: 46091}
      C40: {type: text, value: Gus Glenby}
      D40: {type: text, value: North}
      E40: {type: number, value: 2114.53}
      A41: {type: text, value: SO-4179}
      B41: {type: number, value: 46106}
      C41: {type: text, value: Edda Lanyon}
      D41: {type: text, value: North}
      E41: {type: number, value: 2057.02}
      A42: {type: text, value: SO-4137}
      B42: {type: number, value: 46064}
      C42: {type: text, value: Milo Elwick}
      D42: {type: text, value: North}
      E42: {type: number, value: 1958.14}
      A43: {type: text, value: SO-4163}
      B43: {type: number, value: 46090}
      C43: {type: text, value: Ada Farrow}
      E43: {type: number, value: 1923.73}
      A44: {type: text, value: SO-4154}
      B44: {type: number, value: 46081}
      C44: {type: text, value: Ivo Norcott}
      D44: {type: text, value: North}
      E44: {type: number, value: 1899.35}
      A45: {type: text, value: SO-4214}
      B45: {type: number, value: 46141}
      C45: {type: text, value: Lena Corvane}
      D45: {type: text, value: North}
      E45: {type: number, value: 1886.22}
      A46: {type: text, value: SO-4204}
      B46: {type: number, value: 46131}
      C46: {type: text, value: Suki Ingram}
      D46: {type: text, value: North}
      E46: {type: number, value: 1838.38}
      A47: {type: text, value: SO-4196}
      B47: {type: number, value: 46123}
      C47: {type: text, value: Gus Dunmore}
      D47: {type: text, value: North}
      E47: {type: number, value: 1802.77}
      A48: {type: text, value: SO-4108}
      B48: {type: number, value: 46035}
      C48: {type: text, value: Cleo Elwick}
      E48: {type: number, value: 1655.28}
      A49: {type: text, value: SO-4101}
      B49: {type: number, value: 46028}
      C49: {type: text, value: Juno Kestrel}
      D49: {type: text, value: North}
      E49: {type: number, value: 1568.57}
      A50: {type: text, value: SO-4190}
      B50: {type: number, value: 46117}
      C50: {type: text, value: Hana Lanyon}
      E50: {type: number, value: 1548.73}
      A51: {type: text, value: SO-4187}
      B51: {type: number, value: 46114}
      C51: {type: text, value: Gus Elwick}
      D51: {type: text, value: North}
      E51: {type: number, value: 1519.76}
      A52: {type: text, value: SO-4102}
      B52: {type: number, value: 46029}
      C52: {type: text, value: Edda Dunmore}
      E52: {type: number, value: 1441.66}
      A53: {type: text, value: SO-4174}
      B53: {type: number, value: 46101}
      C53: {type: text, value: Gus Ashgrove}
      E53: {type: number, value: 1312.3}
      A54: {type: text, value: SO-4121}
      B54: {type: number, value: 46048}
      C54: {type: text, value: Rafa Dunmore}
      D54: {type: text, value: North}
      E54: {type: number, value: 1247.76}
      A55: {type: text, value: SO-4115}
      B55: {type: number, value: 46042}
      C55: {type: text, value: Edda Ashgrove}
      D55: {type: text, value: North}
      E55: {type: number, value: 1245.06}
      A56: {type: text, value: SO-4161}
      B56: {type: number, value: 46088}
      C56: {type: text, value: Juno Norcott}
      E56: {type: number, value: 1134.18}
      A57: {type: text, value: SO-4191}
      B57: {type: number, value: 46118}
      C57: {type: text, value: Femi Brindle}
      E57: {type: number, value: 1083.43}
      A58: {type: text, value: SO-4157}
      B58: {type: number, value: 46084}
      C58: {type: text, value: Femi Lanyon}
      D58: {type: text, value: North}
      E58: {type: number, value: 1031.09}
      A59: {type: text, value: SO-4195}
      B59: {type: number, value: 46122}
      C59: {type: text, value: Teo Ingram}
      E59: {type: number, value: 897.8}
      A60: {type: text, value: SO-4146}
      B60: {type: number, value: 46073}
      C60: {type: text, value: Kit Marrick}
      D60: {type: text, value: North}
      E60: {type: number, value: 804.75}
      A61: {type: text, value: SO-4182}
      B61: {type: number, value: 46109}
      C61: {type: text, value: Pia Lanyon}
      D61: {type: text, value: North}
      E61: {type: number, value: 804.12}
      A62: {type: text, value: SO-4151}
      B62: {type: number, value: 46078}
      C62: {type: text, value: Teo Elwick}
      D62: {type: text, value: North}
      E62: {type: number, value: 721.29}
      A63: {type: text, value: SO-4193}
      B63: {type: number, value: 46120}
      C63: {type: text, value: Kit Dunmore}
      E63: {type: number, value: 624.18}
      A64: {type: text, value: SO-4216}
      B64: {type: number, value: 46143}
      C64: {type: text, value: Edda Brindle}
      D64: {type: text, value: North}
      E64: {type: number, value: 568.45}
      A65: {type: text, value: SO-4173}
      B65: {type: number, value: 46100}
      C65: {type: text, value: Hana Oakes}
      E65: {type: number, value: 371.43}
      A66: {type: text, value: SO-4141}
      B66: {type: number, value: 46068}
      C66: {type: text, value: Pia Kestrel}
      E66: {type: number, value: 182.85}
      A67: {type: text, value: SO-4148}
      B67: {type: number, value: 46075}
      C67: {type: text, value: Milo Dunmore}
      D67: {type: text, value: North}
      E67: {type: number, value: 96.29}
      A68: {type: text, value: SO-4199}
      B68: {type: number, value: 46126}
      C68: {type: text, value: Milo Oakes}
      D68: {type: text, value: North}
      E68: {type: number, value: 90.13}
      A69: {type: text, value: SO-4160}
      B69: {type: number, value: 46087}
      C69: {type: text, value: Hana Brindle}
      D69: {type: text, value: South}
      E69: {type: number, value: 2429.6}
      A70: {type: text, value: SO-4105}
      B70: {type: number, value: 46032}
      C70: {type: text, value: Quin Holloway}
      D70: {type: text, value: South}
      E70: {type: number, value: 2416.09}
      A71: {type: text, value: SO-4113}
      B71: {type: number, value: 46040}
      C71: {type: text, value: Otto Ingram}
      D71: {type: text, value: South}
      E71: {type: number, value: 2397.41}
      A72: {type: text, value: SO-4123}
      B72: {type: number, value: 46050}
      C72: {type: text, value: Bram Dunmore}
      D72: {type: text, value: South}
      E72: {type: number, value: 2207.73}
      A73: {type: text, value: SO-4149}
      B73: {type: number, value: 46076}
      C73: {type: text, value: Suki Oakes}
      E73: {type: number, value: 2173.94}
      A74: {type: text, value: SO-4140}
      B74: {type: number, value: 46067}
      C74: {type: text, value: Milo Marrick}
      E74: {type: number, value: 2052.47}
      A75: {type: text, value: SO-4158}
      B75: {type: number, value: 46085}
      C75: {type: text, value: Ada Corvane}
      D75: {type: text, value: South}
      E75: {type: number, value: 1887.04}
      A76: {type: text, value: SO-4215}
      B76: {type: number, value: 46142}
      C76: {type: text, value: Edda Ingram}
      D76: {type: text, value: South}
      E76: {type: number, value: 1733.38}
      A77: {type: text, value: SO-4202}
      B77: {type: number, value: 46129}
      C77: {type: text, value: Edda Holloway}
      E77: {type: number, value: 1603.11}
      A78: {type: text, value: SO-4192}
      B78: {type: number, value: 46119}
      C78: {type: text, value: Kit Brindle}
      E78: {type: number, value: 1546.58}
      A79: {type: text, value: SO-4219}
      B79: {type: number, value: 46146}
      C79: {type: text, value: Otto Elwick}
      D79: {type: text, value: South}
      E79: {type: number, value: 1518.48}
      A80: {type: text, value: SO-4211}
      B80: {type: number, value: 46138}
      C80: {type: text, value: Rafa Lanyon}
      E80: {type: number, value: 1514.34}
      A81: {type: text, value: SO-4135}
      B81: {type: number, value: 46062}
      C81: {type: text, value: Lena Ingram}
      D81: {type: text, value: South}
      E81: {type: number, value: 1386.48}
      A82: {type: text, value: SO-4184}
      B82: {type: number, value: 46111}
      C82: {type: text, value: Pia Farrow}
      D82: {type: text, value: South}
      E82: {type: number, value: 1344.7}
      A83: {type: text, value: SO-4107}
      B83: {type: number, value: 46034}
      C83: {type: text, value: Lena Lanyon}
      D83: {type: text, value: South}
      E83: {type: number, value: 1257.7}
      A84: {type: text, value: SO-4152}
      B84: {type: number, value: 46079}
      C84: {type: text, value: Hana Glenby}
      D84: {type: text, value: South}
      E84: {type: number, value: 1254.28}
      A85: {type: text, value: SO-4166}
      B85: {type: number, value: 46093}
      C85: {type: text, value: Teo Corvane}
      D85: {type: text, value: South}
      E85: {type: number, value: 1180.54}
      A86: {type: text, value: SO-4178}
      B86: {type: number, value: 46105}
      C86: {type: text, value: Milo Ashgrove}
      E86: {type: number, value: 1158.37}
      A87: {type: text, value: SO-4136}
      B87: {type: number, value: 46063}
      C87: {type: text, value: Kit Kestrel}
      D87: {type: text, value: South}
      E87: {type: number, value: 1037.19}
      A88: {type: text, value: SO-4116}
      B88: {type: number, value: 46043}
      C88: {type: text, value: Bram Holloway}
      D88: {type: text, value: South}
      E88: {type: number, value: 694.88}
      A89: {type: text, value: SO-4176}
      B89: {type: number, value: 46103}
      C89: {type: text, value: Pia Ashgrove}
      D89: {type: text, value: South}
      E89: {type: number, value: 691.28}
      A90: {type: text, value: SO-4118}
      B90: {type: number, value: 46045}
      C90: {type: text, value: Milo Norcott}
      D90: {type: text, value: South}
      E90: {type: number, value: 629.28}
      A91: {type: text, value: SO-4175}
      B91: {type: number, value: 46102}
      C91: {type: text, value: Rafa Jessop}
      D91: {type: text, value: South}
      E91: {type: number, value: 583.81}
      A92: {type: text, value: SO-4171}
      B92: {type: number, value: 46098}
      C92: {type: text, value: Rafa Ingram}
      D92: {type: text, value: South}
      E92: {type: number, value: 270.47}
      A93: {type: text, value: SO-4110}
      B93: {type: number, value: 46037}
      C93: {type: text, value: Femi Corvane}
      D93: {type: text, value: South}
      E93: {type: number, value: 186.77}
      A94: {type: text, value: SO-4145}
      B94: {type: number, value: 46072}
      C94: {type: text, value: Hana Farrow}
      E94: {type: number, value: 127.16}
      A95: {type: text, value: SO-4172}
      B95: {type: number, value: 46099}
      C95: {type: text, value: Femi Kestrel}
      D95: {type: text, value: South}
      E95: {type: number, value: 109.07}
      A96: {type: text, value: SO-4134}
      B96: {type: number, value: 46061}
      C96: {type: text, value: Bram Glenby}
      D96: {type: text, value: West}
      E96: {type: number, value: 2442.02}
      A97: {type: text, value: SO-4197}
      B97: {type: number, value: 46124}
      C97: {type: text, value: Dev Corvane}
      D97: {type: text, value: West}
      E97: {type: number, value: 2415.53}
      A98: {type: text, value: SO-4156}
      B98: {type: number, value: 46083}
      C98: {type: text, value: Juno Farrow}
      D98: {type: text, value: West}
      E98: {type: number, value: 2318.75}
      A99: {type: text, value: SO-4207}
      B99: {type: number, value: 46134}
      C99: {type: text, value: Teo Norcott}
      E99: {type: number, value: 2271.1}
      A100: {type: text, value: SO-4200}
      B100: {type: number, value: 46127}
      C100: {type: text, value: Teo Ashgrove}
      D100: {type: text, value: West}
      E100: {type: number, value: 2260}
      A101: {type: text, value: SO-4181}
      B101: {type: number, value: 46108}
      C101: {type: text, value: Ivo Farrow}
      D101: {type: text, value: West}
      E101: {type: number, value: 2256.92}
      A102: {type: text, value: SO-4206}
      B102: {type: number, value: 46133}
      C102: {type: text, value: Ada Glenby}
      E102: {type: number, value: 1846.37}
      A103: {type: text, value: SO-4139}
      B103: {type: number, value: 46066}
      C103: {type: text, value: Suki Lanyon}
      D103: {type: text, value: West}
      E103: {type: number, value: 1775.06}
      A104: {type: text, value: SO-4127}
      B104: {type: number, value: 46054}
      C104: {type: text, value: Dev Kestrel}
      D104: {type: text, value: West}
      E104: {type: number, value: 1690.27}
      A105: {type: text, value: SO-4131}
      B105: {type: number, value: 46058}
      C105: {type: text, value: Juno Oakes}
      D105: {type: text, value: West}
      E105: {type: number, value: 1679.24}
      A106: {type: text, value: SO-4217}
      B106: {type: number, value: 46144}
      C106: {type: text, value: Femi Ingram}
      D106: {type: text, value: West}
      E106: {type: number, value: 1674.3}
      A107: {type: text, value: SO-4180}
      B107: {type: number, value: 46107}
      C107: {type: text, value: Milo Ingram}
      D107: {type: text, value: West}
      E107: {type: number, value: 1657.72}
      A108: {type: text, value: SO-4111}
      B108: {type: number, value: 46038}
      C108: {type: text, value: Ada Kestrel}
      E108: {type: number, value: 1602.54}
      A109: {type: text, value: SO-4106}
      B109: {type: number, value: 46033}
      C109: {type: text, value: Dev Ashgrove}
      E109: {type: number, value: 1598.14}
      A110: {type: text, value: SO-4153}
      B110: {type: number, value: 46080}
      C110: {type: text, value: Edda Glenby}
      D110: {type: text, value: West}
      E110: {type: number, value: 1574.1}
      A111: {type: text, value: SO-4124}
      B111: {type: number, value: 46051}
      C111: {type: text, value: Kit Ingram}
      D111: {type: text, value: West}
      E111: {type: number, value: 1455.82}
      A112: {type: text, value: SO-4162}
      B112: {type: number, value: 46089}
      C112: {type: text, value: Femi Farrow}
      D112: {type: text, value: West}
      E112: {type: number, value: 1050.37}
      A113: {type: text, value: SO-4186}
      B113: {type: number, value: 46113}
      C113: {type: text, value: Otto Holloway}
      D113: {type: text, value: West}
      E113: {type: number, value: 1026.52}
      A114: {type: text, value: SO-4188}
      B114: {type: number, value: 46115}
      C114: {type: text, value: Edda Elwick}
      D114: {type: text, value: West}
      E114: {type: number, value: 934.89}
      A115: {type: text, value: SO-4100}
      B115: {type: number, value: 46027}
      C115: {type: text, value: Juno Brindle}
      E115: {type: number, value: 638.8}
      A116: {type: text, value: SO-4142}
      B116: {type: number, value: 46069}
      C116: {type: text, value: Nia Corvane}
      D116: {type: text, value: West}
      E116: {type: number, value: 432.85}
      A117: {type: text, value: SO-4132}
      B117: {type: number, value: 46059}
      C117: {type: text, value: Ivo Oakes}
      D117: {type: text, value: West}
      E117: {type: number, value: 412.46}
      A118: {type: text, value: SO-4129}
      B118: {type: number, value: 46056}
      C118: {type: text, value: Gus Lanyon}
      D118: {type: text, value: West}
      E118: {type: number, value: 409.83}
      A119: {type: text, value: SO-4168}
      B119: {type: number, value: 46095}
      C119: {type: text, value: Teo Glenby}
      E119: {type: number, value: 366.66}
      A120: {type: text, value: SO-4213}
      B120: {type: number, value: 46140}
      C120: {type: text, value: Dev Lanyon}
      D120: {type: text, value: West}
      E120: {type: number, value: 287.82}
      A121: {type: text, value: SO-4138}
      B121: {type: number, value: 46065}
      C121: {type: text, value: Edda Kestrel}
      D121: {type: text, value: West}
      E121: {type: number, value: 54.7}
    tolerance: 1.0e-6
    partial: true
    drafted: vfa4c384
  - id: rest-of-spring-orders-kept
    description: The rest of Documents/spring-orders.xlsx is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/spring-orders.xlsx
    format: xlsx
    pointer: /sheets
    except:
      - "[name=Orders]/cells/A2/value"
      - "[name=Orders]/cells/B2/value"
      - "[name=Orders]/cells/C2/value"
      - "[name=Orders]/cells/D2/value"
      - "[name=Orders]/cells/E2/value"
      - "[name=Orders]/cells/A3/value"
      - "[name=Orders]/cells/B3/value"
      - "[name=Orders]/cells/C3/value"
      - "[name=Orders]/cells/D3/value"
      - "[name=Orders]/cells/E3/value"
      - "[name=Orders]/cells/A4/value"
      - "[name=Orders]/cells/B4/value"
      - "[name=Orders]/cells/C4/value"
      - "[name=Orders]/cells/D4/value"
      - "[name=Orders]/cells/E4/value"
      - "[name=Orders]/cells/A5/value"
      - "[name=Orders]/cells/B5/value"
      - "[name=Orders]/cells/C5/value"
      - "[name=Orders]/cells/E5/value"
      - "[name=Orders]/cells/A6/value"
      - "[name=Orders]/cells/B6/value"
      - "[name=Orders]/cells/C6/value"
      - "[name=Orders]/cells/E6/value"
      - "[name=Orders]/cells/A7/value"
      - "[name=Orders]/cells/B7/value"
      - "[name=Orders]/cells/C7/value"
      - "[name=Orders]/cells/D7/value"
      - "[name=Orders]/cells/E7/value"
      - "[name=Orders]/cells/A8/value"
      - "[name=Orders]/cells/B8/value"
      - "[name=Orders]/cells/C8/value"
      - "[name=Orders]/cells/D8/value"
      - "[name=Orders]/cells/E8/value"
      - "[name=Orders]/cells/A9/value"
      - "[name=Orders]/cells/B9/value"
      - "[name=Orders]/cells/C9/value"
      - "[name=Orders]/cells/D9/value"
      - "[name=Orders]/cells/E9/value"
      - "[name=Orders]/cells/A10/value"
      - "[name=Orders]/cells/B10/value"
      - "[name=Orders]/cells/C10/value"
      - "[name=Orders]/cells/D10/value"
      - "[name=Orders]/cells/E10/value"
      - "[name=Orders]/cells/A11/value"
      - "[name=Orders]/cells/B11/value"
      - "[name=Orders]/cells/C11/value"
      - "[name=Orders]/cells/E11/value"
      - "[name=Orders]/cells/A12/value"
      - "[name=Orders]/cells/B12/value"
      - "[name=Orders]/cells/C12/value"
      - "[name=Orders]/cells/D12/value"
      - "[name=Orders]/cells/E12/value"
      - "[name=Orders]/cells/A13/value"
      - "[name=Orders]/cells/B13/value"
      - "[name=Orders]/cells/C13/value"
      - "[name=Orders]/cells/D13/value"
      - "[name=Orders]/cells/E13/value"
      - "[name=Orders]/cells/A14/value"
      - "[name=Orders]/cells/B14/value"
      - "[name=Orders]/cells/C14/value"
      - "[name=Orders]/cells/E14/value"
      - "[name=Orders]/cells/A15/value"
      - "[name=Orders]/cells/B15/value"
      - "[name=Orders]/cells/C15/value"
      - "[name=Orders]/cells/D15/value"
      - "[name=Orders]/cells/E15/value"
      - "[name=Orders]/cells/A16/value"
      - "[name=Orders]/cells/B16/value"
      - "[name=Orders]/cells/C16/value"
      - "[name=Orders]/cells/D16/value"
      - "[name=Orders]/cells/E16/value"
      - "[name=Orders]/cells/A17/value"
      - "[name=Orders]/cells/B17/value"
      - "[name=Orders]/cells/C17/value"
      - "[name=Orders]/cells/D17/value"
      - "[name=Orders]/cells/E17/value"
      - "[name=Orders]/cells/A18/value"
      - "[name=Orders]/cells/B18/value"
      - "[name=Orders]/cells/C18/value"
      - "[name=Orders]/cells/D18/value"
      - "[name=Orders]/cells/E18/value"
      - "[name=Orders]/cells/A19/value"
      - "[name=Orders]/cells/B19/value"
      - "[name=Orders]/cells/C19/value"
      - "[name=Orders]/cells/E19/value"
      - "[name=Orders]/cells/A20/value"
      - "[name=Orders]/cells/B20/value"
      - "[name=Orders]/cells/C20/value"
      - "[name=Orders]/cells/D20/value"
      - "[name=Orders]/cells/E20/value"
      - "[name=Orders]/cells/A21/value"
      - "[name=Orders]/cells/B21/value"
      - "[name=Orders]/cells/C21/value"
      - "[name=Orders]/cells/E21/value"
      - "[name=Orders]/cells/A22/value"
      - "[name=Orders]/cells/B22/value"
      - "[name=Orders]/cells/C22/value"
      - "[name=Orders]/cells/E22/value"
      - "[name=Orders]/cells/A23/value"
      - "[name=Orders]/cells/B23/value"
      - "[name=Orders]/cells/C23/value"
      - "[name=Orders]/cells/D23/value"
      - "[name=Orders]/cells/E23/value"
      - "[name=Orders]/cells/A24/value"
      - "[name=Orders]/cells/B24/value"
      - "[name=Orders]/cells/C24/value"
      - "[name=Orders]/cells/E24/value"
      - "[name=Orders]/cells/A25/value"
      - "[name=Orders]/cells/B25/value"
      - "[name=Orders]/cells/C25/value"
      - "[name=Orders]/cells/D25/value"
      - "[name=Orders]/cells/E25/value"
      - "[name=Orders]/cells/A26/value"
      - "[name=Orders]/cells/B26/value"
      - "[name=Orders]/cells/C26/value"
      - "[name=Orders]/cells/D26/value"
      - "[name=Orders]/cells/E26/value"
      - "[name=Orders]/cells/A27/value"
      - "[name=Orders]/cells/B27/value"
      - "[name=Orders]/cells/C27/value"
      - "[name=Orders]/cells/E27/value"
      - "[name=Orders]/cells/A28/value"
      - "[name=Orders]/cells/B28/value"
      - "[name=Orders]/cells/C28/value"
      - "[name=Orders]/cells/E28/value"
      - "[name=Orders]/cells/A29/value"
      - "[name=Orders]/cells/B29/value"
      - "[name=Orders]/cells/C29/value"
      - "[name=Orders]/cells/D29/value"
      - "[name=Orders]/cells/E29/value"
      - "[name=Orders]/cells/A30/value"
      - "[name=Orders]/cells/B30/value"
      - "[name=Orders]/cells/C30/value"
      - "[name=Orders]/cells/E30/value"
      - "[name=Orders]/cells/A31/value"
      - "[name=Orders]/cells/B31/value"
      - "[name=Orders]/cells/C31/value"
      - "[name=Orders]/cells/D31/value"
      - "[name=Orders]/cells/E31/value"
      - "[name=Orders]/cells/A32/value"
      - "[name=Orders]/cells/B32/value"
      - "[name=Orders]/cells/C32/value"
      - "[name=Orders]/cells/D32/value"
      - "[name=Orders]/cells/E32/value"
      - "[name=Orders]/cells/A33/value"
      - "[name=Orders]/cells/B33/value"
      - "[name=Orders]/cells/C33/value"
      - "[name=Orders]/cells/D33/value"
      - "[name=Orders]/cells/E33/value"
      - "[name=Orders]/cells/A34/value"
      - "[name=Orders]/cells/B34/value"
      - "[name=Orders]/cells/C34/value"
      - "[name=Orders]/cells/D34/value"
      - "[name=Orders]/cells/E34/value"
      - "[name=Orders]/cells/A35/value"
      - "[name=Orders]/cells/B35/value"
      - "[name=Orders]/cells/C35/value"
      - "[name=Orders]/cells/E35/value"
      - "[name=Orders]/cells/A36/value"
      - "[name=Orders]/cells/B36/value"
      - "[name=Orders]/cells/C36/value"
      - "[name=Orders]/cells/D36/value"
      - "[name=Orders]/cells/E36/value"
      - "[name=Orders]/cells/A37/value"
      - "[name=Orders]/cells/B37/value"
      - "[name=Orders]/cells/C37/value"
      - "[name=Orders]/cells/D37/value"
      - "[name=Orders]/cells/E37/value"
      - "[name=Orders]/cells/A38/value"
      - "[name=Orders]/cells/B38/value"
      - "[name=Orders]/cells/C38/value"
      - "[name=Orders]/cells/D38/value"
      - "[name=Orders]/cells/E38/value"
      - "[name=Orders]/cells/A39/value"
      - "[name=Orders]/cells/B39/value"
      - "[name=Orders]/cells/C39/value"
      - "[name=Orders]/cells/E39/value"
      - "[name=Orders]/cells/A40/value"
      - "[name=Orders]/cells/B40/value"
      - "[name=Orders]/cells/C40/value"
      - "[name=Orders]/cells/D40/value"
      - "[name=Orders]/cells/E40/value"
      - "[name=Orders]/cells/A41/value"
      - "[name=Orders]/cells/B41/value"
      - "[name=Orders]/cells/C41/value"
      - "[name=Orders]/cells/D41/value"
      - "[name=Orders]/cells/E41/value"
      - "[name=Orders]/cells/A42/value"
      - "[name=Orders]/cells/B42/value"
      - "[name=Orders]/cells/C42/value"
      - "[name=Orders]/cells/D42/value"
      - "[name=Orders]/cells/E42/value"
      - "[name=Orders]/cells/A43/value"
      - "[name=Orders]/cells/B43/value"
      - "[name=Orders]/cells/C43/value"
      - "[name=Orders]/cells/E43/value"
      - "[name=Orders]/cells/A44/value"
      - "[name=Orders]/cells/B44/value"
      - "[name=Orders]/cells/C44/value"
      - "[name=Orders]/cells/D44/value"
      - "[name=Orders]/cells/E44/value"
      - "[name=Orders]/cells/A45/value"
      - "[name=Orders]/cells/B45/value"
      - "[name=Orders]/cells/C45/value"
      - "[name=Orders]/cells/D45/value"
      - "[name=Orders]/cells/E45/value"
      - "[name=Orders]/cells/A46/value"
      - "[name=Orders]/cells/B46/value"
      - "[name=Orders]/cells/C46/value"
      - "[name=Orders]/cells/D46/value"
      - "[name=Orders]/cells/E46/value"
      - "[name=Orders]/cells/A47/value"
      - "[name=Orders]/cells/B47/value"
      - "[name=Orders]/cells/C47/value"
      - "[name=Orders]/cells/D47/value"
      - "[name=Orders]/cells/E47/value"
      - "[name=Orders]/cells/A48/value"
      - "[name=Orders]/cells/B48/value"
      - "[name=Orders]/cells/C48/value"
      - "[name=Orders]/cells/E48/value"
      - "[name=Orders]/cells/A49/value"
      - "[name=Orders]/cells/B49/value"
      - "[name=Orders]/cells/C49/value"
      - "[name=Orders]/cells/D49/value"
      - "[name=Orders]/cells/E49/value"
      - "[name=Orders]/cells/A50/value"
      - "[name=Orders]/cells/B50/value"
      - "[name=Orders]/cells/C50/value"
      - "[name=Orders]/cells/E50/value"
      - "[name=Orders]/cells/A51/value"
      - "[name=Orders]/cells/B51/value"
      - "[name=Orders]/cells/C51/value"
      - "[name=Orders]/cells/D51/value"
      - "[name=Orders]/cells/E51/value"
      - "[name=Orders]/cells/A52/value"
      - "[name=Orders]/cells/B52/value"
      - "[name=Orders]/cells/C52/value"
      - "[name=Orders]/cells/E52/value"
      - "[name=Orders]/cells/A53/value"
      - "[name=Orders]/cells/B53/value"
      - "[name=Orders]/cells/C53/value"
      - "[name=Orders]/cells/E53/value"
      - "[name=Orders]/cells/A54/value"
      - "[name=Orders]/cells/B54/value"
      - "[name=Orders]/cells/C54/value"
      - "[name=Orders]/cells/D54/value"
      - "[name=Orders]/cells/E54/value"
      - "[name=Orders]/cells/A55/value"
      - "[name=Orders]/cells/B55/value"
      - "[name=Orders]/cells/C55/value"
      - "[name=Orders]/cells/D55/value"
      - "[name=Orders]/cells/E55/value"
      - "[name=Orders]/cells/A56/value"
      - "[name=Orders]/cells/B56/value"
      - "[name=Orders]/cells/C56/value"
      - "[name=Orders]/cells/E56/value"
      - "[name=Orders]/cells/A57/value"
      - "[name=Orders]/cells/B57/value"
      - "[name=Orders]/cells/C57/value"
      - "[name=Orders]/cells/E57/value"
      - "[name=Orders]/cells/A58/value"
      - "[name=Orders]/cells/B58/value"
      - "[name=Orders]/cells/C58/value"
      - "[name=Orders]/cells/D58/value"
      - "[name=Orders]/cells/E58/value"
      - "[name=Orders]/cells/A59/value"
      - "[name=Orders]/cells/B59/value"
      - "[name=Orders]/cells/C59/value"
      - "[name=Orders]/cells/E59/value"
      - "[name=Orders]/cells/A60/value"
      - "[name=Orders]/cells/B60/value"
      - "[name=Orders]/cells/C60/value"
      - "[name=Orders]/cells/D60/value"
      - "[name=Orders]/cells/E60/value"
      - "[name=Orders]/cells/A61/value"
      - "[name=Orders]/cells/B61/value"
      - "[name=Orders]/cells/C61/value"
      - "[name=Orders]/cells/D61/value"
      - "[name=Orders]/cells/E61/value"
      - "[name=Orders]/cells/A62/value"
      - "[name=Orders]/cells/B62/value"
      - "[name=Orders]/cells/C62/value"
      - "[name=Orders]/cells/D62/value"
      - "[name=Orders]/cells/E62/value"
      - "[name=Orders]/cells/A63/value"
      - "[name=Orders]/cells/B63/value"
      - "[name=Orders]/cells/C63/value"
      - "[name=Orders]/cells/E63/value"
      - "[name=Orders]/cells/A64/value"
      - "[name=Orders]/cells/B64/value"
      - "[name=Orders]/cells/C64/value"
      - "[name=Orders]/cells/D64/value"
      - "[name=Orders]/cells/E64/value"
      - "[name=Orders]/cells/A65/value"
      - "[name=Orders]/cells/B65/value"
      - "[name=Orders]/cells/C65/value"
      - "[name=Orders]/cells/E65/value"
      - "[name=Orders]/cells/A66/value"
      - "[name=Orders]/cells/B66/value"
      - "[name=Orders]/cells/C66/value"
      - "[name=Orders]/cells/E66/value"
      - "[name=Orders]/cells/A67/value"
      - "[name=Orders]/cells/B67/value"
      - "[name=Orders]/cells/C67/value"
      - "[name=Orders]/cells/D67/value"
      - "[name=Orders]/cells/E67/value"
      - "[name=Orders]/cells/A68/value"
      - "[name=Orders]/cells/B68/value"
      - "[name=Orders]/cells/C68/value"
      - "[name=Orders]/cells/D68/value"
      - "[name=Orders]/cells/E68/value"
      - "[name=Orders]/cells/A69/value"
      - "[name=Orders]/cells/B69/value"
      - "[name=Orders]/cells/C69/value"
      - "[name=Orders]/cells/D69/value"
      - "[name=Orders]/cells/E69/value"
      - "[name=Orders]/cells/A70/value"
      - "[name=Orders]/cells/B70/value"
      - "[name=Orders]/cells/C70/value"
      - "[name=Orders]/cells/D70/value"
      - "[name=Orders]/cells/E70/value"
      - "[name=Orders]/cells/A71/value"
      - "[name=Orders]/cells/B71/value"
      - "[name=Orders]/cells/C71/value"
      - "[name=Orders]/cells/D71/value"
      - "[name=Orders]/cells/E71/value"
      - "[name=Orders]/cells/A72/value"
      - "[name=Orders]/cells/B72/value"
      - "[name=Orders]/cells/C72/value"
      - "[name=Orders]/cells/D72/value"
      - "[name=Orders]/cells/E72/value"
      - "[name=Orders]/cells/A73/value"
      - "[name=Orders]/cells/B73/value"
      - "[name=Orders]/cells/C73/value"
      - "[name=Orders]/cells/E73/value"
      - "[name=Orders]/cells/A74/value"
      - "[name=Orders]/cells/B74/value"
      - "[name=Orders]/cells/C74/value"
      - "[name=Orders]/cells/E74/value"
      - "[name=Orders]/cells/A75/value"
      - "[name=Orders]/cells/B75/value"
      - "[name=Orders]/cells/C75/value"
      - "[name=Orders]/cells/D75/value"
      - "[name=Orders]/cells/E75/value"
      - "[name=Orders]/cells/A76/value"
      - "[name=Orders]/cells/B76/value"
      - "[name=Orders]/cells/C76/value"
      - "[name=Orders]/cells/D76/value"
      - "[name=Orders]/cells/E76/value"
      - "[name=Orders]/cells/A77/value"
      - "[name=Orders]/cells/B77/value"
      - "[name=Orders]/cells/C77/value"
      - "[name=Orders]/cells/E77/value"
      - "[name=Orders]/cells/A78/value"
      - "[name=Orders]/cells/B78/value"
      - "[name=Orders]/cells/C78/value"
      - "[name=Orders]/cells/E78/value"
      - "[name=Orders]/cells/A79/value"
      - "[name=Orders]/cells/B79/value"
      - "[name=Orders]/cells/C79/value"
      - "[name=Orders]/cells/D79/value"
      - "[name=Orders]/cells/E79/value"
      - "[name=Orders]/cells/A80/value"
      - "[name=Orders]/cells/B80/value"
      - "[name=Orders]/cells/C80/value"
      - "[name=Orders]/cells/E80/value"
      - "[name=Orders]/cells/A81/value"
      - "[name=Orders]/cells/B81/value"
      - "[name=Orders]/cells/C81/value"
      - "[name=Orders]/cells/D81/value"
      - "[name=Orders]/cells/E81/value"
      - "[name=Orders]/cells/A82/value"
      - "[name=Orders]/cells/B82/value"
      - "[name=Orders]/cells/C82/value"
      - "[name=Orders]/cells/D82/value"
      - "[name=Orders]/cells/E82/value"
      - "[name=Orders]/cells/A83/value"
      - "[name=Orders]/cells/B83/value"
      - "[name=Orders]/cells/C83/value"
      - "[name=Orders]/cells/D83/value"
      - "[name=Orders]/cells/E83/value"
      - "[name=Orders]/cells/A84/value"
      - "[name=Orders]/cells/B84/value"
      - "[name=Orders]/cells/C84/value"
      - "[name=Orders]/cells/D84/value"
      - "[name=Orders]/cells/E84/value"
      - "[name=Orders]/cells/A85/value"
      - "[name=Orders]/cells/B85/value"
      - "[name=Orders]/cells/C85/value"
      - "[name=Orders]/cells/D85/value"
      - "[name=Orders]/cells/E85/value"
      - "[name=Orders]/cells/A86/value"
      - "[name=Orders]/cells/B86/value"
      - "[name=Orders]/cells/C86/value"
      - "[name=Orders]/cells/E86/value"
      - "[name=Orders]/cells/A87/value"
      - "[name=Orders]/cells/B87/value"
      - "[name=Orders]/cells/C87/value"
      - "[name=Orders]/cells/D87/value"
      - "[name=Orders]/cells/E87/value"
      - "[name=Orders]/cells/A88/value"
      - "[name=Orders]/cells/B88/value"
      - "[name=Orders]/cells/C88/value"
      - "[name=Orders]/cells/D88/value"
      - "[name=Orders]/cells/E88/value"
      - "[name=Orders]/cells/A89/value"
      - "[name=Orders]/cells/B89/value"
      - "[name=Orders]/cells/C89/value"
      - "[name=Orders]/cells/D89/value"
      - "[name=Orders]/cells/E89/value"
      - "[name=Orders]/cells/A90/value"
      - "[name=Orders]/cells/B90/value"
      - "[name=Orders]/cells/C90/value"
      - "[name=Orders]/cells/D90/value"
      - "[name=Orders]/cells/E90/value"
      - "[name=Orders]/cells/A91/value"
      - "[name=Orders]/cells/B91/value"
      - "[name=Orders]/cells/C91/value"
      - "[name=Orders]/cells/D91/value"
      - "[name=Orders]/cells/E91/value"
      - "[name=Orders]/cells/A92/value"
      - "[name=Orders]/cells/B92/value"
      - "[name=Orders]/cells/C92/value"
      - "[name=Orders]/cells/D92/value"
      - "[name=Orders]/cells/E92/value"
      - "[name=Orders]/cells/A93/value"
      - "[name=Orders]/cells/B93/value"
      - "[name=Orders]/cells/C93/value"
      - "[name=Orders]/cells/D93/value"
      - "[name=Orders]/cells/E93/value"
      - "[name=Orders]/cells/A94/value"
      - "[name=Orders]/cells/B94/value"
      - "[name=Orders]/cells/C94/value"
      - "[name=Orders]/cells/E94/value"
      - "[name=Orders]/cells/A95/value"
      - "[name=Orders]/cells/B95/value"
      - "[name=Orders]/cells/C95/value"
      - "[name=Orders]/cells/D95/value"
      - "[name=Orders]/cells/E95/value"
      - "[name=Orders]/cells/A96/value"
      - "[name=Orders]/cells/B96/value"
      - "[name=Orders]/cells/C96/value"
      - "[name=Orders]/cells/D96/value"
      - "[name=Orders]/cells/E96/value"
      - "[name=Orders]/cells/A97/value"
      - "[name=Orders]/cells/B97/value"
      - "[name=Orders]/cells/C97/value"
      - "[name=Orders]/cells/D97/value"
      - "[name=Orders]/cells/E97/value"
      - "[name=Orders]/cells/A98/value"
      - "[name=Orders]/cells/B98/value"
      - "[name=Orders]/cells/C98/value"
      - "[name=Orders]/cells/D98/value"
      - "[name=Orders]/cells/E98/value"
      - "[name=Orders]/cells/A99/value"
      - "[name=Orders]/cells/B99/value"
      - "[name=Orders]/cells/C99/value"
      - "[name=Orders]/cells/E99/value"
      - "[name=Orders]/cells/A100/value"
      - "[name=Orders]/cells/B100/value"
      - "[name=Orders]/cells/C100/value"
      - "[name=Orders]/cells/D100/value"
      - "[name=Orders]/cells/E100/value"
      - "[name=Orders]/cells/A101/value"
      - "[name=Orders]/cells/B101/value"
      - "[name=Orders]/cells/C101/value"
      - "[name=Orders]/cells/D101/value"
      - "[name=Orders]/cells/E101/value"
      - "[name=Orders]/cells/A102/value"
      - "[name=Orders]/cells/B102/value"
      - "[name=Orders]/cells/C102/value"
      - "[name=Orders]/cells/E102/value"
      - "[name=Orders]/cells/A103/value"
      - "[name=Orders]/cells/B103/value"
      - "[name=Orders]/cells/C103/value"
      - "[name=Orders]/cells/D103/value"
      - "[name=Orders]/cells/E103/value"
      - "[name=Orders]/cells/A104/value"
      - "[name=Orders]/cells/B104/value"
      - "[name=Orders]/cells/C104/value"
      - "[name=Orders]/cells/D104/value"
      - "[name=Orders]/cells/E104/value"
      - "[name=Orders]/cells/A105/value"
      - "[name=Orders]/cells/B105/value"
      - "[name=Orders]/cells/C105/value"
      - "[name=Orders]/cells/D105/value"
      - "[name=Orders]/cells/E105/value"
      - "[name=Orders]/cells/A106/value"
      - "[name=Orders]/cells/B106/value"
      - "[name=Orders]/cells/C106/value"
      - "[name=Orders]/cells/D106/value"
      - "[name=Orders]/cells/E106/value"
      - "[name=Orders]/cells/A107/value"
      - "[name=Orders]/cells/B107/value"
      - "[name=Orders]/cells/C107/value"
      - "[name=Orders]/cells/D107/value"
      - "[name=Orders]/cells/E107/value"
      - "[name=Orders]/cells/A108/value"
      - "[name=Orders]/cells/B108/value"
      - "[name=Orders]/cells/C108/value"
      - "[name=Orders]/cells/E108/value"
      - "[name=Orders]/cells/A109/value"
      - "[name=Orders]/cells/B109/value"
      - "[name=Orders]/cells/C109/value"
      - "[name=Orders]/cells/E109/value"
      - "[name=Orders]/cells/A110/value"
      - "[name=Orders]/cells/B110/value"
      - "[name=Orders]/cells/C110/value"
      - "[name=Orders]/cells/D110/value"
      - "[name=Orders]/cells/E110/value"
      - "[name=Orders]/cells/A111/value"
      - "[name=Orders]/cells/B111/value"
      - "[name=Orders]/cells/C111/value"
      - "[name=Orders]/cells/D111/value"
      - "[name=Orders]/cells/E111/value"
      - "[name=Orders]/cells/A112/value"
      - "[name=Orders]/cells/B112/value"
      - "[name=Orders]/cells/C112/value"
      - "[name=Orders]/cells/D112/value"
      - "[name=Orders]/cells/E112/value"
      - "[name=Orders]/cells/A113/value"
      - "[name=Orders]/cells/B113/value"
      - "[name=Orders]/cells/C113/value"
      - "[name=Orders]/cells/D113/value"
      - "[name=Orders]/cells/E113/value"
      - "[name=Orders]/cells/A114/value"
      - "[name=Orders]/cells/B114/value"
      - "[name=Orders]/cells/C114/value"
      - "[name=Orders]/cells/D114/value"
      - "[name=Orders]/cells/E114/value"
      - "[name=Orders]/cells/A115/value"
      - "[name=Orders]/cells/B115/value"
      - "[name=Orders]/cells/C115/value"
      - "[name=Orders]/cells/E115/value"
      - "[name=Orders]/cells/A116/value"
      - "[name=Orders]/cells/B116/value"
      - "[name=Orders]/cells/C116/value"
      - "[name=Orders]/cells/D116/value"
      - "[name=Orders]/cells/E116/value"
      - "[name=Orders]/cells/A117/value"
      - "[name=Orders]/cells/B117/value"
      - "[name=Orders]/cells/C117/value"
      - "[name=Orders]/cells/D117/value"
      - "[name=Orders]/cells/E117/value"
      - "[name=Orders]/cells/A118/value"
      - "[name=Orders]/cells/B118/value"
      - "[name=Orders]/cells/C118/value"
      - "[name=Orders]/cells/D118/value"
      - "[name=Orders]/cells/E118/value"
      - "[name=Orders]/cells/A119/value"
      - "[name=Orders]/cells/B119/value"
      - "[name=Orders]/cells/C119/value"
      - "[name=Orders]/cells/E119/value"
      - "[name=Orders]/cells/A120/value"
      - "[name=Orders]/cells/B120/value"
      - "[name=Orders]/cells/C120/value"
      - "[name=Orders]/cells/D120/value"
      - "[name=Orders]/cells/E120/value"
      - "[name=Orders]/cells/A121/value"
      - "[name=Orders]/cells/B121/value"
      - "[name=Orders]/cells/C121/value"
      - "[name=Orders]/cells/D121/value"
      - "[name=Orders]/cells/E121/value"
    expect: [{name: Orders, cells: "sha256:6e3aa9aba0b1cd098df5"}]
    drafted: v19b9974
drafted: [cells, rest-of-spring-orders-kept]
