package config

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"
)

// Demo names the built-in quest.
const Demo = "demo"

const maxQuests = 1000

func (r *reader) addQuests(node *yaml.Node, c *Config) error {
	return scalar(func(entry string) error {
		files, err := r.findQuests(entry)
		if r.quests == nil {
			r.quests = map[string]bool{}
		}
		for _, file := range files {
			if absolute, _ := filepath.Abs(file); !r.quests[absolute] {
				r.quests[absolute], c.Quests = true, append(c.Quests, file)
			}
		}
		if len(c.Quests) > maxQuests {
			return fmt.Errorf("there are more than %d quests", maxQuests)
		}
		return err
	})(node)
}

// places lists where a path in a config may lead: from the working folder, or from the config's.
func (r *reader) places(path string) []string {
	path = filepath.FromSlash(strings.ReplaceAll(path, `\`, "/"))
	if filepath.IsAbs(path) {
		return []string{path}
	}
	return []string{path, filepath.Join(r.dir, path)}
}

// findQuests expands a file, a folder or a pattern.
func (r *reader) findQuests(entry string) ([]string, error) {
	if strings.EqualFold(entry, Demo) {
		return []string{Demo}, nil
	}
	for _, path := range r.places(entry) {
		info, err := os.Stat(path)
		var files []string
		switch {
		case err != nil:
			files, _ = doublestar.FilepathGlob(path, doublestar.WithFilesOnly()) // what is no pattern finds nothing
		case info.IsDir():
			files, _ = doublestar.Glob(os.DirFS(path), "**", doublestar.WithFilesOnly(), doublestar.WithNoFollow())
			for i := range files {
				files[i] = filepath.Join(path, files[i])
			}
		default:
			return []string{path}, nil
		}
		if files = slices.DeleteFunc(files, isNoQuest); len(files) > 0 {
			slices.Sort(files)
			return files, nil
		} else if err == nil {
			return nil, fmt.Errorf("the folder %.200q has no .qm or .qmm file", entry)
		}
	}
	return nil, fmt.Errorf("there is no quest file or folder %.200q, here or beside the config", entry)
}

func isNoQuest(path string) bool {
	file := strings.TrimSuffix(strings.ToLower(filepath.Base(path)), ".gz")
	return strings.HasPrefix(file, ".") || filepath.Ext(file) != ".qm" && filepath.Ext(file) != ".qmm"
}
