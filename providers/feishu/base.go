package feishu

import (
	"context"
	"regexp"
	"slices"
	"time"

	larkbitable "github.com/larksuite/oapi-sdk-go/v3/service/bitable/v1"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers"
	"github.com/acceptcheck/acceptcheck/providers/feishu/access"
)

// partsPerPage is the page size of a base's tables, and of a table's fields.
const partsPerPage = 100

var tableIDShape = regexp.MustCompile(`^tbl[0-9A-Za-z]+$`)

var errAdvanced = &evidence.Problem{Cause: evidence.Hidden, Detail: "the base has advanced permissions"}

// baseHead is what the service says of a base as a whole.
type baseHead struct {
	name, zone string
	// isAdvanced says that roles may hide tables, rows and fields, and that no answer says so.
	isAdvanced bool
}

// readBase reads one table of a base. If the address gives the table's id, all the reads start at once.
func (s *session) readBase(ctx context.Context, address recordsAddress, want providers.RecordsWant) (evidence.Records, error) {
	readHead := start(func() (baseHead, error) { return s.client.baseHead(ctx, address.id) })
	listTables := start(func() ([]filePart, error) { return s.client.tables(ctx, address.id) })
	readMeta := s.client.startMeta(ctx, address)
	startRows := func(table string) func() (evidence.Records, error) {
		t := baseTable{client: s.client, base: address.id, id: table, readHead: readHead}
		return start(func() (evidence.Records, error) { return t.read(ctx, want) })
	}
	var readRows func() (evidence.Records, error)
	if tableIDShape.MatchString(address.part) {
		readRows = startRows(address.part)
	}

	head, err := readHead()
	if err != nil {
		return evidence.Records{}, err
	}
	tables, err := listTables()
	if err != nil {
		return evidence.Records{}, err
	}
	mayHide := head.isAdvanced && !s.manages(ctx, address.id, readMeta().Owner)
	at, err := findPart(tables, address.part)
	if err != nil && mayHide {
		return evidence.Records{}, errAdvanced
	}
	if err != nil {
		return evidence.Records{}, err
	}
	table := tables[at]
	if readRows == nil || table.id != address.part {
		readRows = startRows(table.id)
	}
	found, err := readRows()
	if err != nil {
		return evidence.Records{}, err
	}

	found.ID = recordsAddress{holder: inBase, id: address.id, part: table.id}.String()
	found.Title, found.URL, found.Zone = table.title(head.name), table.link(readMeta().URL, "table"), head.zone
	if mayHide {
		found.Hidden = errAdvanced
	}
	return found, nil
}

// manages reports whether the identity that reads is known to have manage rights on a base. No role hides anything from those.
func (s *session) manages(ctx context.Context, base, owner string) bool {
	self, err := s.whoReads(ctx)
	if err != nil {
		return false
	}
	if self == owner {
		return true
	}
	grants, _ := s.client.grants(ctx, objectRef(string(inBase), base), "") // without them, nothing is known
	return slices.ContainsFunc(grants, func(grant access.Grant) bool { return grant.Holder == self && grant.Level == evidence.Manage })
}

func (c *client) baseHead(ctx context.Context, base string) (baseHead, error) {
	answer, err := larkbitable.New(c.sdk).App.Get(ctx, larkbitable.NewGetAppReqBuilder().AppToken(base).Build())
	if err != nil {
		return baseHead{}, err
	}
	app := answer.Data.App
	return baseHead{name: value(app.Name), zone: value(app.TimeZone), isAdvanced: value(app.IsAdvanced)}, nil
}

func (c *client) tables(ctx context.Context, base string) ([]filePart, error) {
	tables, err := list[larkbitable.AppTable](ctx, c, listing{
		path: "bitable/v1/apps/:base/tables", ids: []string{base}, pageSize: partsPerPage,
	})
	return convert(tables, func(table *larkbitable.AppTable) filePart {
		return filePart{id: value(table.TableId), name: value(table.Name)}
	}), err
}

// zoneNamed returns UTC for a name that is unknown. Instants stay right, and are only shown with another offset.
func zoneNamed(name string) *time.Location {
	zone, err := time.LoadLocation(name)
	if err != nil {
		return time.UTC
	}
	return zone
}
