package feishu

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"sync"
	"time"

	larkdrive "github.com/larksuite/oapi-sdk-go/v3/service/drive/v1"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

const metasPerCall = 200

// metaFailures holds the causes of the failures that an answer lists beside its code of 0. Any other is an unsupported kind.
var metaFailures = map[int]evidence.Cause{970003: evidence.Denied, 970005: evidence.NotFound}

// metas reads the metadata of objects, by token, in as few calls as the service allows.
func (c *client) metas(ctx context.Context, refs []evidence.Ref) map[string]evidence.Fact[evidence.Meta] {
	all := make(map[string]evidence.Fact[evidence.Meta], len(refs))
	var mu sync.Mutex
	var reads sync.WaitGroup
	for batch := range slices.Chunk(refs, metasPerCall) {
		reads.Go(func() {
			metas := c.metaBatch(ctx, batch)
			mu.Lock()
			defer mu.Unlock()
			maps.Copy(all, metas)
		})
	}
	reads.Wait()
	return all
}

func (c *client) metaBatch(ctx context.Context, refs []evidence.Ref) map[string]evidence.Fact[evidence.Meta] {
	request := &larkdrive.MetaRequest{WithUrl: new(true)}
	for _, ref := range refs {
		request.RequestDocs = append(request.RequestDocs, &larkdrive.RequestDoc{DocToken: &ref.ID, DocType: new(apiType(ref))})
	}
	answer, err := larkdrive.New(c.sdk).Meta.BatchQuery(ctx, larkdrive.NewBatchQueryMetaReqBuilder().MetaRequest(request).Build())
	metas := make(map[string]evidence.Fact[evidence.Meta], len(refs))
	for _, ref := range refs {
		metas[ref.ID] = evidence.Failed[evidence.Meta](cmp.Or(err, inconsistent("the answer leaves the document out")))
	}
	if err != nil {
		return metas
	}
	for _, listed := range answer.Data.FailedList {
		code := value(value(listed).Code)
		problem := &evidence.Problem{Cause: cmp.Or(metaFailures[code], evidence.Unsupported), Detail: strconv.Itoa(code)}
		metas[value(value(listed).Token)] = evidence.Failed[evidence.Meta](problem)
	}
	for _, listed := range answer.Data.Metas {
		m := value(listed)
		metas[value(m.DocToken)] = evidence.Of(evidence.Meta{
			ID:       value(m.DocToken),
			Title:    value(m.Title),
			URL:      value(m.Url),
			Owner:    value(m.OwnerId),
			Editor:   value(m.LatestModifyUser),
			Created:  epoch(m.CreateTime, time.Second),
			Modified: epoch(m.LatestModifyTime, time.Second),
		}, nil)
	}
	return metas
}

// epoch reads a count of units since 1970. It is the zero time if there is none.
func epoch(count *string, unit time.Duration) time.Time {
	n, err := strconv.ParseInt(value(count), 10, 64)
	if err != nil || n <= 0 {
		return time.Time{}
	}
	return time.Unix(0, n*int64(unit)).UTC()
}
