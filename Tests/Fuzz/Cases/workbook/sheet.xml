<all><si><t>to</t></si><si><r><t>amo</t></r><r><t>unt</t></r><rPh><t>x</t></rPh></si>
<numFmts><numFmt numFmtId="164" formatCode="#,##0.00\ [$€-407]"/></numFmts>
<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="14"/></cellXfs>
<row r="1"><c r="A1" t="s"><v>0</v></c><c t="s"><v>1</v></c><c t="inlineStr"><is><t>memo</t></is></c></row>
<row r="2"><c r="A2" t="str"><v>0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed</v></c><c r="B2"><f>1+1</f><v>1.1000000000000001</v></c><c s="2"><v>46000</v></c></row>
<row hidden="1"><c t="e"><v>#N/A</v></c><c s="1"><v>1E-07</v></c></row><mergeCell ref="C2:C3"/></all>
