package feishu

import "context"

// readSelfIfWanted finds out who reads, so that the last edit can be told to be somebody else's.
// If that fails, nobody else is known to have edited, and a loss counts against the run.
func (r *reading) readSelfIfWanted(ctx context.Context) {
	if !r.want.Editor {
		return
	}
	r.self, _ = r.whoReads(ctx)
}
