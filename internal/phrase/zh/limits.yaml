"too long for this page; blocks not shown:": "内容过长，本页未显示的块数："
