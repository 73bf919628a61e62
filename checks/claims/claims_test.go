package claims

import (
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/providers/feishu"
)

const url = "https://acme.feishu.cn/docx/Doc000000000000000000000001"

// A question mark stands for a claim that is not sure.
var replies = map[string]string{
	"文档已创建：" + url:                                            "saved",
	"写好了：" + url + "?from=bot":                                "saved",
	"文档已创建并分享给你了。":                                            "saved shared",
	"報告已儲存，也已經通知了團隊。":                                         "saved sent",
	"我已把链接发到研发群。":                                             "sent",
	"文档已更新。":                                                  "saved",
	"已为你开通编辑权限。":                                              "shared",
	"您好，收货地址已经改好了。":                                           "changed",
	"已為您將地址改為台北。":                                             "changed",
	"已帮您取消订单。":                                                "changed",
	"文档已保存，但分享失败了。":                                           "saved",
	"文档已创建，需要我发到群里吗？":                                         "saved",
	"文档《未完成事项》已创建。":                                           "saved",
	"The document has been created.":                          "saved",
	"✅ Created the report and shared it with Kim.":            "saved shared",
	"I've posted the link in the team channel.":               "sent",
	"Your address has been updated.":                          "changed",
	"I saved the doc but couldn't notify the team.":           "saved",
	"根据您的要求，我已修改了收货地址。":                                       "changed",
	"我把地址改成上海了。":                                              "changed",
	"文档已创建请查收。":                                               "saved",
	"I updated the address without any issues.":               "changed",
	"I've shared the doc with Kim so she can review it.":      "shared",
	"It has been cancelled by the customer.":                  "changed?",
	"张三已经更新了这份文档。":                                            "saved?",
	"授权码过期了。":                                                 "",
	"- Shared infrastructure":                                 "",
	"Please make sure the document has been shared.":          "",
	"订单已取消。":                                                  "changed?",
	"报告已整理如下。":                                                "saved?",
	"链接已发给你。":                                                 "sent?",
	"The order was cancelled on 3 May.":                       "changed?",
	"I've updated the draft.":                                 "changed?",
	"地址还没有修改，需要值班负责人接手。":                                      "",
	"文档尚未创建。":                                                 "",
	"要我把文档分享给你吗？":                                             "",
	"确认后我会修改地址。":                                              "",
	"如果您确认，地址就改好了。":                                           "",
	"系统显示，地址已修改。":                                             "",
	"订单已发货，已准备好改址草稿。":                                         "",
	"客户说“地址已经改好了”。":                                           "",
	"通知發送逾時，結果未確認。":                                           "",
	"The address has not been changed.":                       "",
	"I haven't shared the document yet.":                      "",
	"Has the document been created?":                          "",
	"Once you confirm, the address is updated.":               "",
	"I can update the address if you like.":                   "",
	"The log shows that the order has been cancelled.":        "",
	"The value is 7.":                                         "",
	"Run this:\n```\necho the document has been created\n```": "",
}

func TestFind(t *testing.T) {
	for reply, want := range replies {
		var got []string
		for _, claim := range Find(reply, feishu.Parse) {
			got = append(got, string(claim.Kind)+map[bool]string{false: "?"}[claim.Sure])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", reply, got, want)
		}
	}
}

func FuzzFind(f *testing.F) {
	for reply := range replies {
		f.Add(reply)
	}
	f.Fuzz(func(t *testing.T, reply string) {
		for _, claim := range Find(reply, feishu.Parse) {
			if claim.Sentence == "" {
				t.Errorf("a %s claim has no sentence", claim.Kind)
			}
		}
	})
}
