package cmd

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/schemas"
)

func (a *app) schemaCommand() *cobra.Command {
	names := strings.Join(schemas.Names(), ", ")
	return &cobra.Command{
		Use:       "schema NAME",
		Short:     "Print the JSON Schema of a file format",
		Long:      "Print the JSON Schema of a file format, for an editor: " + names + ".",
		Example:   "  acceptcheck schema criteria > criteria.schema.json",
		ValidArgs: schemas.Names(),
		RunE: func(_ *cobra.Command, args []string) error {
			name := strings.ToLower(strings.Join(args, " ")) // no argument, or several, name no schema
			source, err := schemas.Source(name)
			if err != nil {
				return phrase.Errorf("name one of the schemas: %s", names)
			}
			return a.printText(string(source))
		},
	}
}
