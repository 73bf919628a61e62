package feishu

import (
	"context"
	"time"

	larktask "github.com/larksuite/oapi-sdk-go/v3/service/task/v2"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/records"
	"github.com/acceptcheck/acceptcheck/providers"
)

const (
	tasksPerPage = 100
	// maxTasksInFull is the longest list whose tasks are all read one by one, which takes a second for ten.
	// Only that read gives a task's description, and when it was made.
	maxTasksInFull = 100
)

var taskFields = []records.Field{
	{Name: fieldTitle, Type: records.Text},
	{Name: fieldDue, Type: records.Time},
	{Name: fieldAssignees, Type: records.Person},
	{Name: fieldDone, Type: records.Bool},
	{Name: fieldDescription, Type: records.Text},
	{Name: fieldStart, Type: records.Time},
	{Name: fieldFollowers, Type: records.Person, Grows: true},
}

// readTasks reads tasks by their GUIDs, and those of a list if there is one.
func (s *session) readTasks(ctx context.Context, taskList string, want providers.RecordsWant) (evidence.Records, error) {
	found := evidence.Records{ID: recordsAddress{holder: inTaskList, id: taskList}.String(), Table: records.Table{Fields: taskFields}}
	var listed []*larktask.TaskSummary
	var err error
	switch {
	case want.All && taskList == "":
		found.Hidden = &evidence.Problem{Cause: evidence.Unsupported, Detail: "tasks that are in no list cannot be listed"}
	case want.All:
		listed, err = asAnyIdentity(s.clients(), func(c *client) ([]*larktask.TaskSummary, error) { return c.tasksInList(ctx, taskList) })
	}
	if err != nil {
		return evidence.Records{}, err
	}

	var inFull []string
	if len(listed) <= maxTasksInFull {
		inFull = convert(listed, func(task *larktask.TaskSummary) string { return value(task.Guid) })
	}
	readEachRow(&found, append(inFull, want.IDs...), func(guid string) (records.Row, error) {
		task, err := asAnyIdentity(s.clients(), func(c *client) (*larktask.Task, error) { return c.task(ctx, guid) })
		if err != nil {
			return records.Row{}, err
		}
		return s.taskRow(ctx, task), nil
	})
	isRead := rowIDs(found.Rows)
	for _, task := range listed {
		if guid := value(task.Guid); !isRead[guid] {
			found.Rows = append(found.Rows, s.briefTaskRow(ctx, task))
			delete(found.Unread, guid)
		}
	}
	return found, nil
}

func (c *client) task(ctx context.Context, guid string) (*larktask.Task, error) {
	answer, err := larktask.New(c.sdk).Task.Get(ctx, larktask.NewGetTaskReqBuilder().TaskGuid(guid).Build())
	if err != nil {
		return nil, err
	}
	return answer.Data.Task, nil
}

func (c *client) tasksInList(ctx context.Context, taskList string) ([]*larktask.TaskSummary, error) {
	return list[larktask.TaskSummary](ctx, c, listing{path: "task/v2/tasklists/:list/tasks", ids: []string{taskList}, pageSize: tasksPerPage})
}

func (s *session) taskRow(ctx context.Context, task *larktask.Task) records.Row {
	isDone := !epoch(task.CompletedAt, time.Millisecond).IsZero()
	return rowOf(value(task.Guid), epoch(task.CreatedAt, time.Millisecond), map[string]records.Value{
		fieldTitle:       records.TextOf(value(task.Summary)),
		fieldDescription: records.TextOf(value(task.Description)),
		fieldDue:         taskTime(value(task.Due).Timestamp, value(task.Due).IsAllDay),
		fieldStart:       taskTime(value(task.Start).Timestamp, value(task.Start).IsAllDay),
		fieldDone:        records.BoolOf(isDone),
		fieldAssignees:   s.membersInRole(ctx, task.Members, "assignee"),
		fieldFollowers:   s.membersInRole(ctx, task.Members, "follower"),
	})
}

// briefTaskRow is a task as far as its list shows it.
func (s *session) briefTaskRow(ctx context.Context, task *larktask.TaskSummary) records.Row {
	row := s.taskRow(ctx, &larktask.Task{
		Guid: task.Guid, Summary: task.Summary, Due: task.Due, Start: task.Start, CompletedAt: task.CompletedAt, Members: task.Members,
	})
	row.Values[fieldDescription] = records.Value{Kind: records.Unread}
	return row
}

// taskTime reads a due date or a start. The service keeps a whole day as its date in UTC.
func taskTime(timestamp *string, isAllDay *bool) records.Value {
	instant := epoch(timestamp, time.Millisecond)
	switch {
	case instant.IsZero():
		return records.Value{}
	case value(isAllDay):
		return records.DayOf(instant)
	}
	return records.TimeOf(instant)
}

func (s *session) membersInRole(ctx context.Context, members []*larktask.Member, role string) records.Value {
	var people []records.Value
	for _, member := range convert(members, value) {
		if value(member.Role) == role {
			people = append(people, s.taskMember(ctx, member))
		}
	}
	return records.ListOf(people...)
}

// taskMember asks the directory for a name that the task does not give. If it does not tell either, the id has to do.
func (s *session) taskMember(ctx context.Context, member larktask.Member) records.Value {
	id, name := value(member.Id), value(member.Name)
	if name != "" || value(member.Type) != "user" {
		return records.PersonOf(name, id)
	}
	person, _ := s.people.Ask(id, func() (records.Value, error) {
		user, err := s.client.user(ctx, id, "open_id")
		return records.PersonOf(value(user.Name), id, value(user.Email), value(user.EnName)), err
	})
	return person
}
