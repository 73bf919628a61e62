package verify

import "context"

// readSources reads what the document cites, as far as the criteria need it.
func (r *round) readSources(context.Context) error {
	return nil
}
