package tools

// fieldRules are regular expressions for the keys of a row. The first that fits a key counts.
// Its group is the name of the field. One with no group marks a key that only says more about another.
type fieldRules []shape

// name returns the field that a key stands for, and whether it stands for one.
func (rules fieldRules) name(key string) (field string, isField bool) {
	for _, rule := range rules {
		if found := rule.pattern.FindStringSubmatch(key); found != nil {
			return found[len(found)-1], len(found) > 1
		}
	}
	return key, true
}
