- name: xlsx
  task_format: 1
  file: book
  content:
    zip:
      xl/workbook.xml: <workbook><sheets><sheet name="Costs" r:id="r2"/><sheet name="Empty" r:id="r1"/></sheets></workbook>
      xl/_rels/workbook.xml.rels: |
        <Relationships>
          <Relationship Id="r1" Target="worksheets/1.xml"/><Relationship Id="r2" Target="/xl/worksheets/2.xml"/>
        </Relationships>
      xl/sharedStrings.xml: <sst><si><t>no</t></si><si><r><t>Pe</t></r><r><t>ns</t></r><rPh><t>x</t></rPh></si></sst>
      xl/styles.xml: |
        <styleSheet>
          <numFmts><numFmt numFmtId="164" formatCode="0.000"/></numFmts>
          <fonts><font/><font><b/><i val="0"/><sz val="12"/><color rgb="FFFF0000"/></font></fonts>
          <cellXfs><xf/><xf numFmtId="164" fontId="1"/><xf numFmtId="10"/></cellXfs>
        </styleSheet>
      xl/worksheets/1.xml: <worksheet><sheetData/></worksheet>
      xl/worksheets/2.xml: |
        <worksheet><sheetData>
          <row r="1"><c r="A1" t="s"><v>1</v></c><c s="1"><v>2.50</v></c><c r="C1" s="1"/></row>
          <row r="7">
            <c r="A7" t="b"><v>0</v></c><c r="B7" t="inlineStr"><is><t>in</t></is></c>
            <c r="C7" t="e"><f>1/0</f><v>#DIV/0!</v></c><c r="AB7" s="2"><f>B1*2</f><v>5</v></c>
          </row>
        </sheetData></worksheet>
  at:
    /entries/0/name: xl/workbook.xml
    /sheets:
      - name: Costs
        cells:
          A1: {type: text, value: Pens, formula: null, format: General, style: {}}
          B1: {type: number, value: 2.5, formula: null, format: "0.000", style: {bold: true, size: 12, color: "#ff0000"}}
          A7: {type: boolean, value: false, formula: null, format: General, style: {}}
          B7: {type: text, value: in, formula: null, format: General, style: {}}
          C7: {type: error, value: "#DIV/0!", formula: 1/0, format: General, style: {}}
          AB7: {type: number, value: 5, formula: B1*2, format: 0.00%, style: {}}
      - {name: Empty, cells: {}}
- name: ods
  task_format: 1
  file: book
  content:
    zip:
      mimetype: application/vnd.oasis.opendocument.spreadsheet
      content.xml: |
        <office:document-content>
          <office:automatic-styles>
            <number:number-style style:name="N"><number:number number:decimal-places="2"/></number:number-style>
            <style:style style:name="c" style:data-style-name="N"><style:text-properties fo:font-weight="bold"/></style:style>
          </office:automatic-styles>
          <office:body><office:spreadsheet><table:table table:name="Costs">
            <table:table-row>
              <table:table-cell office:value-type="string"><text:p>a<text:s text:c="2"/>b</text:p><text:p>c</text:p></table:table-cell>
              <table:table-cell office:value-type="boolean" office:boolean-value="true" table:number-columns-repeated="2"/>
            </table:table-row>
            <table:table-row table:number-rows-repeated="5"><table:table-cell table:number-columns-repeated="16384"/></table:table-row>
            <table:table-row>
              <table:table-cell office:value-type="date" office:date-value="2024-02-29"/><table:covered-table-cell/>
              <table:table-cell table:style-name="c" office:value-type="float" office:value="2.5"
                table:formula="of:=SUM([.A1:.A2];[$Other.B1])"/>
            </table:table-row>
          </table:table></office:spreadsheet></office:body>
        </office:document-content>
  at:
    /sheets:
      - name: Costs
        cells:
          A1: {type: text, value: "a  b\nc", formula: null, format: General, style: {}}
          B1: &yes {type: boolean, value: true, formula: null, format: General, style: {}}
          C1: *yes
          A7: {type: date, value: "2024-02-29", formula: null, format: General, style: {}}
          C7: {type: number, value: 2.5, formula: "SUM(A1:A2,Other!B1)", format: "0.00", style: {bold: true}}
- name: repeated cells count against the size limit
  file: a.ods
  content:
    zip:
      mimetype: application/vnd.oasis.opendocument.spreadsheet
      content.xml: |
        <document-content><body><spreadsheet><table><table-row number-rows-repeated="1000000">
          <table-cell value-type="float" value="1" number-columns-repeated="16384"/>
        </table-row></table></spreadsheet></body></document-content>
  past: view-bytes
- name: docx and odt, with spans merged across runs
  task_format: 1
  file: letter
  contents:
    - zip:
        word/document.xml: |
          <w:document><w:body>
            <w:p>
              <w:pPr><w:pStyle w:val="Title"/><w:jc w:val="center"/></w:pPr>
              <w:r><w:rPr><w:b/></w:rPr><w:t>De</w:t></w:r><w:r><w:rPr><w:b w:val="1"/></w:rPr><w:t>ar</w:t></w:r>
              <w:del><w:r><w:t>gone</w:t></w:r></w:del>
              <w:r><w:rPr><w:b w:val="0"/></w:rPr><w:t xml:space="preserve"> </w:t></w:r>
              <w:r><w:rPr><w:i/><w:sz w:val="21"/></w:rPr><w:t>Sam</w:t><w:tab/><w:br/></w:r>
            </w:p>
          </w:body></w:document>
    - zip:
        mimetype: application/vnd.oasis.opendocument.text
        content.xml: |
          <office:document-content>
            <office:automatic-styles>
              <style:style style:name="P" style:parent-style-name="Title"><style:paragraph-properties fo:text-align="center"/></style:style>
              <style:style style:name="B"><style:text-properties fo:font-weight="bold"/></style:style>
              <style:style style:name="I"><style:text-properties fo:font-style="italic" fo:font-size="10.5pt"/></style:style>
            </office:automatic-styles>
            <office:body><office:text>
              <text:p text:style-name="P"><text:span text:style-name="B">De</text:span><text:span
                text:style-name="B">ar</text:span> <text:span text:style-name="I">Sam<text:tab/><text:line-break/></text:span></text:p>
            </office:text></office:body>
          </office:document-content>
  at:
    /paragraphs:
      - text: "Dear Sam\t\n"
        style: Title
        align: center
        spans:
          - {text: Dear, bold: true, italic: false, underline: false, strike: false}
          - {text: " ", bold: false, italic: false, underline: false, strike: false}
          - {text: "Sam\t\n", bold: false, italic: true, underline: false, strike: false, size: 10.5}
- name: an empty style is the default one
  task_format: 1
  file: a.docx
  content: {zip: {word/document.xml: '<document><p><pPr><pStyle val=""/></pPr></p></document>'}}
  at: {/paragraphs: [{text: "", style: Normal, spans: []}]}
- name: a formula with an open bracket is not cut
  file: a.ods
  content:
    zip:
      mimetype: application/vnd.oasis.opendocument.spreadsheet
      content.xml: |
        <document-content><body><spreadsheet><table><table-row>
          <table-cell formula="of:=[.A2]+[.A3"/>
        </table-row></table></spreadsheet></body></document-content>
  at: {/sheets/0/cells/A1/formula: "A2+[.A3"}
- {name: a zip pinned as a workbook, file: a.xlsx, format: xlsx, content: {zip: {a: x}}, malformed: true}
