<all><table name="a"><table-row><table-cell><p>to</p></table-cell><table-cell><p>amount</p></table-cell></table-row>
<table-row number-rows-repeated="2"><table-cell><annotation><p>x</p></annotation><p>0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed<s c="2"/></p></table-cell>
<table-cell value-type="currency" currency="USD" value="1.5"><p>$1.50</p></table-cell><covered-table-cell/>
<table-cell number-columns-repeated="16000"/></table-row>
<table-row number-rows-repeated="1048000" visibility="collapse"><table-cell/></table-row></table></all>
