package sandbox

// filter returns a new list of the entries to keep.
func filter[T any](all []T, keep func(T) bool) []T {
	var kept []T
	for _, entry := range all {
		if keep(entry) {
			kept = append(kept, entry)
		}
	}
	return kept
}

// mapped converts each entry. It never returns nil, so that an empty list is written as one in JSON.
func mapped[T, U any](all []T, convert func(T) U) []U {
	converted := make([]U, len(all))
	for i, entry := range all {
		converted[i] = convert(entry)
	}
	return converted
}
