format: 1
name: pdfarranger-pages
prompt: "Get Documents/board-pack.pdf ready to send out: drop the page headed DRAFT, move the Appendix page to the very end, and turn the Site plan page 90 degrees clockwise. Save the result as Documents/board-pack-final.pdf and leave the original as it is."
checks:
  - id: board-pack-final-pdf-exists
    description: Documents/board-pack-final.pdf exists.
    why: "Goal: the demonstration changed this, and the prompt speaks of it."
    kind: file_present
    file: Documents/board-pack-final.pdf
    drafted: v952f462
  - id: board-pack-pdf-kept
    description: Documents/board-pack.pdf is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/board-pack.pdf
    format: text
    pointer: /lines
    except: ["[=]"]
    expect:
      - "%PDF-1.3"
      - "%“Œ‹ž ReportLab Generated PDF document (opensource)"
      - "1 0 obj"
      - "<<"
      - /F1 2 0 R /F2 3 0 R
      - ">>"
      - endobj
      - "2 0 obj"
      - "<<"
      - /BaseFont /Helvetica /Encoding /WinAnsiEncoding /Name /F1 /Subtype /Type1 /Type /Font
      - ">>"
      - endobj
      - "3 0 obj"
      - "<<"
      - /BaseFont /Helvetica-Bold /Encoding /WinAnsiEncoding /Name /F2 /Subtype /Type1 /Type /Font
      - ">>"
      - endobj
      - "4 0 obj"
      - "<<"
      - /Contents 13 0 R /MediaBox [ 0 0 595.2756 841.8898 ] /Parent 12 0 R /Resources <<
      - /Font 1 0 R /ProcSet [ /PDF /Text /ImageB /ImageC /ImageI ]
      - ">> /Rotate 0 /Trans <<"
      - ">> "
      - "  /Type /Page"
      - ">>"
      - endobj
      - "5 0 obj"
      - "<<"
      - /Contents 14 0 R /MediaBox [ 0 0 595.2756 841.8898 ] /Parent 12 0 R /Resources <<
      - /Font 1 0 R /ProcSet [ /PDF /Text /ImageB /ImageC /ImageI ]
      - ">> /Rotate 0 /Trans <<"
      - ">> "
      - "  /Type /Page"
      - ">>"
      - endobj
      - "6 0 obj"
      - "<<"
      - /Contents 15 0 R /MediaBox [ 0 0 595.2756 841.8898 ] /Parent 12 0 R /Resources <<
      - /Font 1 0 R /ProcSet [ /PDF /Text /ImageB /ImageC /ImageI ]
      - ">> /Rotate 0 /Trans <<"
      - ">> "
      - "  /Type /Page"
      - ">>"
      - endobj
      - "7 0 obj"
      - "<<"
      - /Contents 16 0 R /MediaBox [ 0 0 595.2756 841.8898 ] /Parent 12 0 R /Resources <<
      - /Font 1 0 R /ProcSet [ /PDF /Text /ImageB /ImageC /ImageI ]
      - ">> /Rotate 0 /Trans <<"
      - ">> "
      - "  /Type /Page"
      - ">>"
      - endobj
      - "8 0 obj"
      - "<<"
      - /Contents 17 0 R /MediaBox [ 0 0 595.2756 841.8898 ] /Parent 12 0 R /Resources <<
      - /Font 1 0 R /ProcSet [ /PDF /Text /ImageB /ImageC /ImageI ]
      - ">> /Rotate 0 /Trans <<"
      - ">> "
      - "  /Type /Page"
      - ">>"
      - endobj
      - "9 0 obj"
      - "<<"
      - /Contents 18 0 R /MediaBox [ 0 0 595.2756 841.8898 ] /Parent 12 0 R /Resources <<
      - /Font 1 0 R /ProcSet [ /PDF /Text /ImageB /ImageC /ImageI ]
      - ">> /Rotate 0 /Trans <<"
      - ">> "
      - "  /Type /Page"
      - ">>"
      - endobj
      - "10 0 obj"
      - "<<"
      - /PageMode /UseNone /Pages 12 0 R /Type /Catalog
      - ">>"
      - endobj
      - "11 0 obj"
      - "<<"
      - sha256:97f04523371c3cbb466b
      - "  /Subject (unspecified) /Title (Board pack, March) /Trapped /False"
      - ">>"
      - endobj
      - "12 0 obj"
      - "<<"
      - /Count 6 /Kids [ 4 0 R 5 0 R 6 0 R 7 0 R 8 0 R 9 0 R ] /Type /Pages
      - ">>"
      - endobj
      - "13 0 obj"
      - "<<"
      - /Filter [ /ASCII85Decode /FlateDecode ] /Length 164
      - ">>"
      - stream
      - sha256:b67fab20849886b6ad0f
      - endobj
      - "14 0 obj"
      - "<<"
      - /Filter [ /ASCII85Decode /FlateDecode ] /Length 166
      - ">>"
      - stream
      - sha256:bd1f29c018b4114f26eb
      - endobj
      - "15 0 obj"
      - "<<"
      - /Filter [ /ASCII85Decode /FlateDecode ] /Length 170
      - ">>"
      - stream
      - sha256:3a13f2dfd6023c119eec
      - endobj
      - "16 0 obj"
      - "<<"
      - /Filter [ /ASCII85Decode /FlateDecode ] /Length 171
      - ">>"
      - stream
      - sha256:da2f939745c35250b5ad
      - endobj
      - "17 0 obj"
      - "<<"
      - /Filter [ /ASCII85Decode /FlateDecode ] /Length 161
      - ">>"
      - stream
      - sha256:d770f6759fecec07432e
      - endobj
      - "18 0 obj"
      - "<<"
      - /Filter [ /ASCII85Decode /FlateDecode ] /Length 167
      - ">>"
      - stream
      - sha256:b4bf01696e9e199906c1
      - endobj
      - xref
      - "0 19"
      - "0000000000 65535 f "
      - "0000000061 00000 n "
      - "0000000102 00000 n "
      - "0000000209 00000 n "
      - "0000000321 00000 n "
      - "0000000526 00000 n "
      - "0000000731 00000 n "
      - "0000000936 00000 n "
      - "0000001141 00000 n "
      - "0000001346 00000 n "
      - "0000001551 00000 n "
      - "0000001621 00000 n "
      - "0000001892 00000 n "
      - "0000001982 00000 n "
      - "0000002237 00000 n "
      - "0000002494 00000 n "
      - "0000002755 00000 n "
      - "0000003017 00000 n "
      - "0000003269 00000 n "
      - trailer
      - "<<"
      - "/ID "
      - sha256:2d9c0a47a892f126a1af
      - "% ReportLab generated PDF document -- digest (opensource)"
      - /Info 11 0 R
      - /Root 10 0 R
      - /Size 19
      - ">>"
      - startxref
      - "3527"
      - "%%EOF"
    drafted: v3742df1
drafted: [board-pack-final-pdf-exists, board-pack-pdf-kept]
