package tools

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/records"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools/shell"
)

// Grid says where a call holds the cells that it wrote to a spreadsheet, and where they were to go.
type Grid struct {
	// Header is a list of cells that goes before Cells, which is a list of such lists. CSV is a text in place of Cells.
	Header Paths `yaml:"header"`
	Cells  Paths `yaml:"cells"`
	CSV    Paths `yaml:"csv"`
	// Range is where the call asked to write, such as Sales!B2:C9, B2 or Sales. Without a cell, the first is A1.
	Range Paths `yaml:"range"`
	// Tab counts if Range names none.
	Tab Paths `yaml:"tab"`
	// Landed is the range that the answer says was written. It gives added rows their numbers.
	Landed Paths `yaml:"landed"`
}

// widestRow is more columns than any spreadsheet has.
const widestRow = 20_000

// corner is where a range starts. Rows and columns count from 1, and are 0 where the range does not say.
type corner struct {
	tab         string
	row, column int
}

var (
	// firstCell matches the start of B2:C9, B:C, 2:9 or $B$2.
	firstCell = lazyRegexp(`^\$?([A-Za-z]{0,3})\$?([0-9]{0,8})(?::|$)`)
	// plainCell matches what is far more likely a cell than the id of a tab.
	plainCell = lazyRegexp(`^\$?[A-Z]{1,3}\$?[0-9]+$`)
	// tabSeparators are how agents write the ! after a tab: escaped for a shell, or in full width.
	tabSeparators = strings.NewReplacer(`\!`, "!", `\！`, "!", "！", "!")
)

// parseRange reads a range in A1 notation. namedTab is the tab that the call names apart from it, if any.
func parseRange(text, namedTab string) (start corner, isRange bool) {
	text = tabSeparators.Replace(text)
	start.tab = namedTab
	isOnlyTab := !strings.ContainsAny(text, "!:") && (text == namedTab || namedTab == "" && !plainCell().MatchString(text))
	if isOnlyTab {
		return corner{tab: text}, true
	}
	if at := strings.LastIndex(text, "!"); at >= 0 {
		start.tab, text = unquoteTab(text[:at]), text[at+1:]
	}
	cell := firstCell().FindStringSubmatch(text)
	if cell == nil {
		return start, false
	}
	const letters = 26
	for _, letter := range strings.ToUpper(cell[1]) {
		start.column = start.column*letters + int(letter-'A') + 1
	}
	start.row, _ = strconv.Atoi(cell[2]) // no digits give 0
	return start, true
}

func unquoteTab(tab string) string {
	if len(tab) < 2 || tab[0] != '\'' || tab[len(tab)-1] != '\'' {
		return tab
	}
	return strings.ReplaceAll(tab[1:len(tab)-1], "''", "'")
}

// start returns where the call's first cell belongs, and whether the log shows that. The row of added cells is 0 without an answer.
func (r *rowReader) start() (start corner, isKnown bool) {
	grid := r.rule.Grid
	landed, _ := parseRange(r.name(grid.Landed), "")
	tab := r.name(grid.Tab)
	if r.isHidden(grid.Tab) {
		tab = cmp.Or(landed.tab, shell.Unknown)
	}
	asked, isRange := parseRange(r.name(grid.Range), tab)
	if !isRange || r.isHidden(grid.Range) {
		landed.tab = cmp.Or(landed.tab, asked.tab, shell.Unknown)
		return landed, landed.row > 0 && landed.column > 0
	}
	start = corner{tab: cmp.Or(asked.tab, landed.tab), row: max(asked.row, 1), column: max(asked.column, 1)}
	if r.rule.Operation == run.AddRows {
		start.row, start.column = landed.row, cmp.Or(landed.column, start.column)
	}
	return start, true
}

// gridRows returns the rows of a spreadsheet that the call wrote, and their tab. That is [shell.Unknown] if the log hides it.
func (r *rowReader) gridRows() (rows []run.SentRow, tab string) {
	start, isPlaced := r.start()
	lines, isComplete := r.lines()
	if !isComplete || len(lines) > 0 && !isPlaced {
		r.lossy = true
		return nil, start.tab
	}
	for i, line := range lines {
		var row run.SentRow
		if start.row > 0 {
			row.ID = strconv.Itoa(start.row + i)
		}
		cells := line.Array()
		if len(cells) > widestRow {
			r.lossy = true
			return nil, start.tab
		}
		for j, cell := range cells {
			r.put(&row, records.ColumnName(start.column-1+j), r.readCell(cell))
		}
		if len(row.Values)+len(row.Untold) == 0 {
			continue
		}
		if !r.keeps(row) {
			return nil, start.tab
		}
		rows = append(rows, row)
	}
	return rows, start.tab
}

func (r *rowReader) readCell(cell gjson.Result) sent {
	if cell.Type == gjson.Null {
		return sent{untold: !r.rule.addsRows()} // nothing says whether it clears a cell or leaves it alone
	}
	return r.read(cell)
}

// lines returns a list of cells for each row, and whether the log holds them all.
func (r *rowReader) lines() (lines []gjson.Result, isComplete bool) {
	grid := r.rule.Grid
	header, cells := parsed(r.first(grid.Header)), parsed(r.first(grid.Cells))
	if text := r.first(grid.CSV); text.Exists() {
		cells = parseCSV(text.String())
	}
	if isFilled(header) {
		lines = append(lines, header)
	}
	lines = append(lines, cells.Array()...)
	lacksCells := !cells.Exists() && len(grid.Cells)+len(grid.CSV) > 0 && r.rule.Operation != run.MakeTable
	return lines, !lacksCells && !slices.ContainsFunc(lines, func(line gjson.Result) bool { return !line.IsArray() })
}

// parseCSV returns a list of lists, or nothing if the text is not all there or is no CSV.
func parseCSV(text string) gjson.Result {
	text = strings.TrimPrefix(text, "\ufeff")
	reader := csv.NewReader(strings.NewReader(text))
	reader.FieldsPerRecord = -1
	lines, err := reader.ReadAll()
	// Readers differ on whether a blank line is a row, which moves every row after it.
	hasBlankLine := containsAny("\n"+strings.TrimRight(text, "\r\n"), []string{"\n\n", "\n\r\n"})
	if err != nil || hasBlankLine || !isWhole(text) {
		return gjson.Result{}
	}
	list, _ := json.Marshal(lines) // lists of strings always can be
	return gjson.ParseBytes(list)
}
