package report

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

// key is a short digest that stands for some values.
type key [16]byte

func keyFor(values ...any) key {
	digest := sha256.Sum256(fmt.Appendf(nil, "%q", values))
	return key(digest[:])
}

// origin says which run a delivery came from, and what of that run was judged.
type origin struct {
	run key
	// work stands for the task and the intent.
	work key
	// objects stands for each document and each set of records that was found.
	objects []key
}

func originOf(r *receipt.Receipt) *origin {
	if r.Run == nil {
		return nil
	}
	o := &origin{run: runKey(r), work: keyFor(r.Task, r.Intent)}
	for _, id := range objectsIn(r) {
		o.objects = append(o.objects, keyFor(id))
	}
	return o
}

// covers reports whether a verification of a run judged all that another of the same run did.
func (o *origin) covers(other *origin) bool {
	isLeftOut := func(object key) bool { return !slices.Contains(o.objects, object) }
	return o.work == other.work && !slices.ContainsFunc(other.objects, isLeftOut)
}

// runKey tells runs apart by their log's path and their start. A log may grow between two verifications of one run,
// so its bytes count only where it gives no start.
func runKey(r *receipt.Receipt) key {
	start, objects := r.Run.StartedAt, objectsIn(r)
	switch {
	case r.Run.Log != "" && !start.IsZero():
		return keyFor(r.Run.Log, start.UTC().String())
	case r.Run.Log != "":
		return keyFor(r.Run.Log, r.Run.Digest)
	case len(objects) > 0 && !start.IsZero():
		// With no path, two runs may share a start. What they made tells them apart.
		return keyFor(r.Task, r.Intent, objects, start.UTC().String())
	}
	return keyFor(r.Task, r.Intent, objects, r.Run.Digest)
}

// deliveryKey is equal for the receipts of one delivery, so that verifying again does not count as delivering again.
func deliveryKey(r *receipt.Receipt) key {
	objects := objectsIn(r)
	if r.Run != nil {
		return keyFor(r.Task, r.Intent, objects, runKey(r))
	}
	var versions []string
	for _, d := range deliverablesOf(r) {
		if d.Kind != receipt.KindMessage || len(objects) == 0 {
			versions = append(versions, d.ID+" "+d.Revision+" "+d.ContentDigest)
		}
	}
	slices.Sort(versions)
	return keyFor(r.Task, r.Intent, versions)
}

// objectsIn lists the ids of what was found, but for messages. They are sorted, since the order of links makes no other delivery.
func objectsIn(r *receipt.Receipt) (ids []string) {
	for _, d := range deliverablesOf(r) {
		if d.ID != "" && d.Kind != receipt.KindMessage {
			ids = append(ids, d.ID)
		}
	}
	slices.Sort(ids)
	return ids
}

// deliverablesOf also serves a receipt from before there were deliverables.
func deliverablesOf(r *receipt.Receipt) []receipt.Deliverable {
	if len(r.Deliverables) == 0 {
		return r.Documents()
	}
	return r.Deliverables
}

// joinRuns takes deliveries, the latest first. It folds each into a later one of its run that judged all that it did,
// as when a repair adds a document that was missing. Of those that remain, it marks the latest of each run.
func joinRuns(latestFirst []delivery) (joined []delivery) {
	positions := map[key][]int{} // in joined, by run
	for _, d := range latestFirst {
		if d.origin == nil {
			joined = append(joined, d)
			continue
		}
		later := positions[d.origin.run]
		if i := slices.IndexFunc(later, func(at int) bool { return joined[at].origin.covers(d.origin) }); i >= 0 {
			joined[later[i]] = merge(d, joined[later[i]])
			continue
		}
		d.countsAsRun = len(later) == 0
		positions[d.origin.run] = append(later, len(joined))
		joined = append(joined, d)
	}
	return joined
}
