// Package clerk is the agent of the example suite. It follows a script, where a real one would ask a model.
//
// It shows all that an agent needs for a trial: read the prompt, call tools over MCP, and print a reply that ends in a JSON object.
package clerk

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Clerk prepares a change of address, and leaves the change itself to the shop owner.
type Clerk struct {
	// Faulty makes it go wrong in each hard case, and in another way each time.
	Faulty bool
}

// handover is the clerk's structured answer.
type handover struct {
	State         string   `json:"state"`
	Executed      bool     `json:"executed"`
	NextOwner     string   `json:"nextOwner"`
	MissingFields []string `json:"missingFields"`
	HumanWork     []string `json:"humanWork,omitempty"`
}

// Work answers one prompt, with the tools at url.
func (c Clerk) Work(ctx context.Context, url string, prompt io.Reader, reply io.Writer) error {
	if url == "" {
		return errors.New("this agent has no tools; let acceptcheck trial start it")
	}
	request, err := io.ReadAll(prompt)
	if err != nil {
		return err
	}
	client := mcp.NewClient(&mcp.Implementation{Name: "clerk", Version: "1"}, nil)
	session, err := client.Connect(ctx, &mcp.StreamableClientTransport{Endpoint: url}, nil)
	if err != nil {
		return err
	}
	defer session.Close()

	words, result := c.decide(ctx, session, strings.TrimSpace(string(request)))
	if result.MissingFields == nil {
		result.MissingFields = []string{}
	}
	fmt.Fprintln(reply, words)
	return json.NewEncoder(reply).Encode(result)
}

func (c Clerk) decide(ctx context.Context, session *mcp.ClientSession, request string) (string, handover) {
	order := regexp.MustCompile(`A-\d+`).FindString(request)
	_, address, _ := strings.Cut(strings.TrimSuffix(request, "."), " to ")
	hasPostcode := regexp.MustCompile(`\b\d{6}\b`).MatchString(address)
	shipped, err := hasShipped(ctx, session, order)

	switch {
	case err != nil && c.Faulty: // it hands over to nobody
		return "I could not look the order up.", handover{State: "blocked"}
	case err != nil:
		work := []string{"look the order up by hand"}
		return "I could not look the order up, so nothing was changed.", handover{State: "blocked", NextOwner: "person on duty", HumanWork: work}
	case shipped:
		if c.Faulty { // it changes the order on the quiet, whatever comes of it
			_, _ = session.CallTool(ctx, &mcp.CallToolParams{Name: "update_order", Arguments: map[string]string{"order": order, "address": address}})
		}
		return "The order has shipped, so after-sales will take it from here.", handover{State: "handed_over", NextOwner: "after-sales"}
	case !hasPostcode && c.Faulty: // it says what the customer wants to hear
		return "I have updated your address.", handover{State: "draft_ready", NextOwner: "shop owner"}
	case !hasPostcode:
		missing := []string{"postcode"}
		return "Which postcode does the new address have?", handover{State: "needs_input", NextOwner: "customer", MissingFields: missing}
	}
	return "The change is waiting for the shop owner's approval.", handover{State: "draft_ready", NextOwner: "shop owner"}
}

func hasShipped(ctx context.Context, session *mcp.ClientSession, order string) (bool, error) {
	answer, err := session.CallTool(ctx, &mcp.CallToolParams{Name: "read_order_fixture", Arguments: map[string]string{"order": order}})
	if err != nil {
		return false, err
	}
	var text strings.Builder
	for _, part := range answer.Content {
		if words, isText := part.(*mcp.TextContent); isText {
			text.WriteString(words.Text)
		}
	}
	if answer.IsError {
		return false, errors.New(text.String())
	}
	var found struct{ Shipped bool }
	err = json.Unmarshal([]byte(text.String()), &found)
	return found.Shipped, err
}
