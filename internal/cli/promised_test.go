package cli

import (
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/pflag"

	"github.com/fabula-engine/fabula/internal/store/storetest"
)

var promise = flag.Bool("promise", false, "add what is new to the lists in testdata/promised")

// keepsPromises holds today's facts, a line each, against a list that only ever grows.
func keepsPromises(t *testing.T, list string, facts []string) {
	t.Helper()
	path := filepath.Join("testdata", "promised", list)
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	promised := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
	for _, fact := range without(promised, facts) {
		t.Errorf("promised, and now gone or changed: %s", fact)
	}
	added := without(facts, promised)
	if *promise {
		all := slices.Sorted(slices.Values(append(promised, added...)))
		if err := os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	} else if len(added) > 0 {
		t.Errorf("to keep these for ever, run go test ./internal/cli -run Promise -promise:\n%s", strings.Join(added, "\n"))
	}
}

func without(facts, others []string) []string {
	left := map[string]bool{}
	for _, fact := range facts {
		left[fact] = true
	}
	for _, fact := range others {
		delete(left, fact)
	}
	return slices.Sorted(maps.Keys(left))
}

func TestTheCommandsKeepTheirPromises(t *testing.T) {
	var facts []string
	root := newRootCommand()
	for _, command := range append(root.Commands(), root) {
		facts = append(facts, command.CommandPath())
		command.LocalFlags().VisitAll(func(f *pflag.Flag) {
			facts = append(facts, fmt.Sprintf("%s --%s %s", command.CommandPath(), f.Name, f.Value.Type()))
			if f.Shorthand != "" {
				facts = append(facts, fmt.Sprintf("%s -%s", command.CommandPath(), f.Shorthand))
			}
		})
	}
	keepsPromises(t, "commands.txt", facts)
}

func TestTheHTTPAPIKeepsItsPromises(t *testing.T) {
	t.Parallel()
	response, err := http.Get(startServing(t, process(t, storetest.SQLite(t), "serve", "--addr", "127.0.0.1:0")) + "/api/openapi.json")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	var document struct{ Paths, Components any }
	if err := json.NewDecoder(response.Body).Decode(&document); err != nil {
		t.Fatal(err)
	}
	keepsPromises(t, "openapi.txt", append(schemaFacts("", document.Paths), schemaFacts("", document.Components)...))
}

func TestTheMCPToolsKeepTheirPromises(t *testing.T) {
	t.Parallel()
	var facts []string
	for tool, err := range connectMCP(t, storetest.SQLite(t)).Tools(t.Context(), nil) {
		if err != nil {
			t.Fatal(err)
		}
		facts = slices.Concat(facts, schemaFacts(tool.Name+" takes", tool.InputSchema), schemaFacts(tool.Name+" gives", tool.OutputSchema))
	}
	keepsPromises(t, "mcp.txt", facts)
}

func connectMCP(t *testing.T, location string) *sdk.ClientSession {
	t.Helper()
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), &sdk.CommandTransport{Command: process(t, location, "mcp")}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	return session
}

// schemaFacts lists the leaves of a document of schemas, but for wording and for limits, which may be eased.
func schemaFacts(path string, value any) (facts []string) {
	free := []string{"description", "summary", "title", "examples", "example", "tags", "format", "additionalProperties",
		"maximum", "minimum", "maxLength", "minLength", "maxItems", "minItems"}
	switch value := value.(type) {
	case map[string]any:
		for key, inner := range value {
			if _, isSchema := inner.(map[string]any); isSchema && key != "examples" && key != "example" || !slices.Contains(free, key) {
				facts = append(facts, schemaFacts(strings.TrimSpace(path+" "+key), inner)...)
			}
		}
		if len(facts) == 0 {
			return []string{path}
		}
	case []any:
		for _, item := range value {
			if object, _ := item.(map[string]any); object["name"] != nil { // a parameter
				facts = append(facts, schemaFacts(fmt.Sprint(path, " ", object["name"]), item)...)
			} else {
				facts = append(facts, schemaFacts(path, item)...)
			}
		}
	default:
		return []string{fmt.Sprint(path, " ", value)}
	}
	return facts
}

// A database that has run a migration never runs it again, so an edit would reach only new ones.
func TestTheMigrationsKeepTheirPromises(t *testing.T) {
	files, _ := filepath.Glob("../store/migrations/*.sql")
	var facts []string
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		facts = append(facts, fmt.Sprintf("%s %x", filepath.Base(file), sha256.Sum256(text)))
	}
	keepsPromises(t, "migrations.txt", facts)
}
