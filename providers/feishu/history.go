package feishu

import "context"

// readSelfIfWanted finds out who reads, so that the last edit can be told to be somebody else's.
// If that fails, nobody else is known to have edited, and a loss counts against the run.
func (r *reading) readSelfIfWanted(ctx context.Context) {
	if !r.want.Editor {
		return
	}
	r.self, _ = r.selfID.ask(struct{}{}, func() (string, error) {
		if r.client.userToken == "" {
			return r.appID.ask(struct{}{}, func() (string, error) { return r.client.appID(ctx) })
		}
		user, err := r.client.whoAmI(ctx)
		return user.OpenID, err
	})
}
