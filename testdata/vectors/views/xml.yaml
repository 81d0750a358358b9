- name: elements, attributes and text
  file: a.xml
  content: "<a x='1' y=\"\">\n  <b>hi</b>\n  <c/>\n  <d> </d>\n</a>\n"
  view:
    root:
      name: a
      attributes: {x: "1", y: ""}
      children:
        - {name: b, attributes: {}, children: [hi]}
        - {name: c, attributes: {}, children: []}
        - {name: d, attributes: {}, children: [" "]}
- name: mixed content keeps its spaces
  file: a.xml
  content: <p>one <b/> <i/></p>
  at: {/root/children/0: "one ", /root/children/2: " ", /root/children/3/name: i}
- name: names keep their prefixes
  file: a.xml
  content: <g:a xmlns:g="urn:g" xmlns="urn:d" g:é="v"/>
  view: {root: {name: "g:a", attributes: {"xmlns:g": "urn:g", xmlns: "urn:d", "g:é": v}, children: []}}
- name: references, CDATA, comments and instructions make one text
  file: a.xml
  content: <a>&lt;&amp;&gt;&quot;&apos;&#233;&#x1F600;<![CDATA[<&amp;]]><!-- c -->x<?pi y?>z</a>
  at: {/root/children: ["<&>\"'é😀<&amp;xz"]}
- name: line ends and white space in attributes are normalised
  file: a.xml
  content: "<a x='1\t2\r\n3&#10;4'>a\r\nb\rc&#13;</a>"
  at: {/root/attributes/x: "1 2 3\n4", /root/children: ["a\nb\nc\r"]}
- name: entities of plain text, of which the first declared counts
  file: a.xml
  content: "<!DOCTYPE a [<!ENTITY e 'x\ny'><!ENTITY e 'z'><!ENTITY nbsp '&#160;'>]><a k='&e;'>&e;&nbsp;</a>"
  at: {/root/attributes/k: x y, /root/children: ["x\ny\u00a0"]}
- name: however it was saved
  file: a.xml
  contents:
    - "\ufeff<a k=' v  w'>café\n</a>"
    - "<a k=' v  w'>café\r\n</a>\r\n"
    - "\n<?xml version='1.0' standalone='yes'?><a k=' v  w'>café\n</a>"
    - {text: "<?xml version='1.0' encoding='UTF-16'?><a k=' v  w'>café\n</a>", encoding: utf-16}
    - {text: "<a k=' v  w'>café\n</a>", encoding: utf-16-be}
    - {text: "<?xml version='1.0' encoding='ISO-8859-1'?><a k=' v  w'>café\n</a>", encoding: latin-1}
    - {text: "<a k=' v  w'>café\n</a>", encoding: latin-1}
    - "<?xml version='1.0' encoding='utf-16'?><a k=' v  w'>café\n</a>"
    - "<!DOCTYPE a><a k=' v  w'>café\n</a>"
    - "<!-- c --><!DOCTYPE a PUBLIC '-//A//EN' 'a>[.dtd'>\n<a k=' v  w'>café\n</a>"
    - "<!DOCTYPE a [<!ELEMENT a ANY><!ATTLIST a k NMTOKENS #IMPLIED j CDATA '>'>]><a k=' v  w'>café\n</a>"
    - "<!DOCTYPE a [<!-- it's <!ENTITY % x> ] --><!ENTITY lt '&#38;#60;'>]><a k=' v  w'>café\n</a>"
  same_as: "<a k=' v  w'>café\n</a>"
- name: a declared encoding
  file: a.xml
  contents:
    - {text: "<?xml version='1.0' encoding='KOI8-R'?><a>да</a>", encoding: koi8-r}
    - {text: "<?xml version='1.0' encoding='windows-1251'?><a>да</a>", encoding: cp1251}
    - {text: "<?xml version='1.0' encoding='Shift_JIS'?><a>да</a>", encoding: shift_jis}
  at: {/root/children: [да]}
- name: SVG styles
  file: a.svg
  content: '<svg><rect style="fill:red; stroke-width : 2;fill:#00f;;x"/></svg>'
  at: {/root/children/0/style: {fill: "#00f", stroke-width: "2"}}
- name: only SVG has styles
  file: a.xml
  content: <a style="x:y"/>
  view: {root: {name: a, attributes: {style: "x:y"}, children: []}}
- {name: content comes before name, file: a.json, content: <a/>, at: {/root/name: a}}
- {name: what only looks like XML is text, file: notes, content: <3 you, view: {lines: [<3 you]}}
- name: not well-formed
  file: a.xml
  contents:
    - ""
    - <a>
    - <a></b>
    - <a/><b/>
    - <a/>x
    - <a x="1" x="2"/>
    - <a x="1"y="2"/>
    - <a x=1/>
    - <a x="<"/>
    - <a×/>
    - <a㑴/>
    - "\ufeff<?xml version='1.0' encoding=''?><a/>"
    - <a>&</a>
    - <a>&unknown;</a>
    - <a>&#0;</a>
    - "<a>\x01</a>"
    - <a>]]></a>
    - <a><!-- -- --></a>
    - <a><?1 x?></a>
    - <?xml versio="1.0"?><a/>
    - <?xml version="1.0" encoding="rot13"?><a/>
    - <a><?xml version="1.0"?></a>
    - {text: "<?xml version='1.0' encoding='UTF-8'?><a>é</a>", encoding: latin-1}
    - <!DOCTYPE a [<!ENITY e "x">]><a/>
    - <!DOCTYPE a><!DOCTYPE a><a/>
  malformed: true
- name: entities that are more than plain text are refused
  file: a.xml
  contents:
    - <!DOCTYPE a [<!ENTITY e SYSTEM "other.txt">]><a>&e;</a>
    - <!DOCTYPE a [<!ENTITY d "x"><!ENTITY e "&d;&d;">]><a>&e;</a>
    - <!DOCTYPE a [<!ENTITY e "<b/>">]><a>&e;</a>
    - <!DOCTYPE a [<!ENTITY e "&#60;b/>">]><a>&e;</a>
    - <!DOCTYPE a [<!ENTITY % e "x">]><a/>
    - <!DOCTYPE a SYSTEM "a.dtd"><a>&e;</a>
    - <!DOCTYPE a SYSTEM "a.dtd"><a k="&e;"/>
  malformed: true
