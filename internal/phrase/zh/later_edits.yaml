"Recall %s, and send it in the thread of %s.": "撤回 %s，并改发到 %s 的话题中。"
"the reply of %s landed outside its thread": "%s 的回复没有发到指定的话题中"
"submission %d had a known limit that nobody has reviewed": "第 %d 次提交有已知限制，至今无人评审"
"the result says \"executed\": true, but %s did not succeed": "结果中写着 \"executed\": true，但%s 并未成功"
