// Command fabula tells branching stories and plays text quests.
package main

import (
	"os"

	"github.com/fabula-engine/fabula/internal/cli"
)

func main() {
	os.Exit(cli.Main())
}
