package teller

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"text/template"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/fabula-engine/fabula/internal/plain"
	"github.com/fabula-engine/fabula/internal/story"
)

const maxTemplateBytes = 1 << 20

//go:embed prompts
var embedded embed.FS

// Prompts returns the built-in templates, as a start for a user's own.
func Prompts() fs.FS {
	prompts, _ := fs.Sub(embedded, "prompts") // the name is valid
	return prompts
}

// templates are named for their files.
type templates struct{ *template.Template }

var builtIn = sync.OnceValue(func() *template.Template {
	functions := template.FuncMap{"line": plain.Line, "join": strings.Join}
	return template.Must(template.New("").Funcs(functions).ParseFS(Prompts(), "*.tmpl"))
})

// loadTemplates returns the built-in templates, with those of the folder in their place.
func loadTemplates(dir string) (templates, error) {
	if dir == "" {
		return templates{builtIn()}, nil
	}
	own := templates{template.Must(builtIn().Clone())}
	err := own.override(dir)
	if err == nil {
		err = own.try()
	}
	if err != nil {
		return templates{}, story.Invalid(`the prompts in %s cannot be used (--prompts "" goes back to the built-in ones): %w`, dir, err)
	}
	return own, nil
}

func (t templates) override(dir string) error {
	files, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	names, _ := fs.Glob(Prompts(), "*.tmpl") // the pattern is valid
	found := false
	for _, file := range files {
		name := strings.TrimSuffix(strings.ToLower(file.Name()), ".txt") // as Notepad saves it
		if strings.HasPrefix(name, ".") || !strings.HasSuffix(name, ".tmpl") {
			continue
		}
		if !slices.Contains(names, name) {
			return fmt.Errorf("%s is not one of %s", file.Name(), strings.Join(names, ", "))
		}
		text, err := readTemplate(filepath.Join(dir, file.Name()))
		if err != nil {
			return err
		}
		// The action makes an empty file count as a template.
		if _, err := t.New(name).Parse(text + `{{""}}`); err != nil {
			return err
		}
		found = true
	}
	if !found {
		return fmt.Errorf("it has none of %s", strings.Join(names, ", "))
	}
	return nil
}

func readTemplate(path string) (string, error) {
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > maxTemplateBytes) {
		return "", fmt.Errorf("%s must be a file of at most %d bytes", filepath.Base(path), maxTemplateBytes)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || !utf8.Valid(data) {
		return "", fmt.Errorf("%s is not UTF-8: save it as that", filepath.Base(path))
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), nil
}

// try runs every template, so that a misspelt field is found before anything is paid for.
func (t templates) try() error {
	for _, view := range sampleViews() {
		for _, file := range t.Templates() {
			if !strings.HasSuffix(file.Name(), ".tmpl") {
				continue
			}
			if _, err := t.render(file.Name(), view); err != nil {
				return err
			}
		}
	}
	return nil
}

var blankLines = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\n{3,}`) })

// render leaves one blank line where sections were left out, so that templates can be laid out plainly.
func (t templates) render(name string, view view) (string, error) {
	var text strings.Builder
	if err := t.ExecuteTemplate(&text, name, view); err != nil {
		return "", story.Invalid("%w", err)
	}
	return blankLines().ReplaceAllString(strings.TrimSpace(text.String()), "\n\n"), nil
}
