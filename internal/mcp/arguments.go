package mcp

import (
	"context"
	"encoding/json"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// numbersAsText takes a number for a choice or a seed, as the bridge does. They are text that looks
// like a number, and models often leave out the quotes. The schemas keep their one type, since some
// providers refuse a list of types.
func numbersAsText(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
		if call, isCall := request.(*sdk.CallToolRequest); isCall && call.Params != nil {
			call.Params.Arguments = quoteNumbers(call.Params.Arguments, "choice", "seed")
		}
		return next(ctx, method, request)
	}
}

func quoteNumbers(object json.RawMessage, keys ...string) json.RawMessage {
	var members map[string]json.RawMessage
	_ = json.Unmarshal(object, &members) // the tool refuses what is no object
	for _, key := range keys {
		var number json.Number
		if json.Unmarshal(members[key], &number) == nil && number != "" {
			members[key] = json.RawMessage(`"` + number + `"`)
			object, _ = json.Marshal(members) // it was JSON a moment ago
		}
	}
	return object
}
