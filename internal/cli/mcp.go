package cli

import (
	"context"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/fabula-engine/fabula/internal/mcp"
	"github.com/fabula-engine/fabula/internal/shelf"
)

func newMCPCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "mcp [QUEST...]",
		GroupID: groupTools,
		Short:   "Serve stories, quests and the two guards to an agent, over MCP",
		Long: "Run a Model Context Protocol server on standard input and output. The quest files that you name are\n" +
			"added to the library. No tool can choose a model, a base URL or a file. Give your client this:\n\n" +
			`  {"mcpServers": {"fabula": {"command": "fabula", "args": ["mcp"]}}}`,
		Example: "  fabula mcp\n  fabula mcp --model ollama:qwen3:8b Boat.qm",
		RunE:    serveMCP,
	}
	addModelFlags(cmd)
	return cmd
}

func serveMCP(cmd *cobra.Command, questFiles []string) error {
	settings, err := modelSettings(cmd)
	if err != nil {
		return err
	}
	ctx, stop := interruptible(cmd)
	defer stop()

	var library mcp.Library
	closeLibrary := func() {}
	defer func() { closeLibrary() }()
	open := func(context.Context) (mcp.Library, error) {
		if library.Engine == nil {
			db, closeStore, err := openStore(cmd)
			if err != nil {
				return library, err
			}
			library, closeLibrary = mcp.Library{Engine: newEngine(db), Shelf: shelf.New(db)}, closeStore
		}
		return library, nil
	}
	for _, path := range questFiles {
		if _, err := open(ctx); err != nil {
			return err
		}
		if _, err := shelve(cmd, library.Shelf, path); err != nil {
			return err
		}
	}
	err = mcp.NewServer(mcp.Config{Version: cmd.Root().Version, Open: open, Settings: settings}).Run(ctx, &sdk.StdioTransport{})
	if ctx.Err() == nil {
		return err
	}
	return nil // a signal is one of the ways in which a client stops its server
}
