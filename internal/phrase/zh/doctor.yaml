"Correct %s.": "请更正%s。"
"the link": "链接"
