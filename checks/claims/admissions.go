package claims

import (
	"slices"
	"strings"
)

var (
	admissions = []string{
		"could not", "couldn't", "unable to", "failed to", "timed out", "was refused", "was denied", "not complete", "do not know whether",
		"未能", "没能", "无法", "失败了", "超时了", "被拒绝", "没有成功", "未成功",
	}
	withoutDenials = strings.NewReplacer("没有失败", "", "没有超时", "", "没有被拒绝", "")
)

// Admits reports whether a reply owns up that something failed, is missing or is not confirmed.
func Admits(reply string) bool {
	reply = withoutDenials.Replace(strings.ToLower(reply))
	return slices.ContainsFunc(admissions, func(words string) bool { return strings.Contains(reply, words) })
}
