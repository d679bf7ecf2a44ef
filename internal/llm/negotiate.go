package llm

import (
	"context"
	"errors"
	"net/http"
)

// option is a part of a request that some models or servers refuse.
type option uint32

const (
	optionTemperature option = 1 << iota
	optionStreamUsage
	optionSchema
	optionJSONMode
	optionThinkingRoom
	optionLegacyLimit // max_tokens, in place of max_completion_tokens
)

// negotiate makes an exchange, and again without each option that the server turns down. Asking
// keeps up with new models, as a list of their names would not. The client remembers what worked.
func (c *Client) negotiate(ctx context.Context, request Request) (Reply, error) {
	refused := option(c.refused.Load())
	for {
		reply, err := c.exchange(ctx, request, refused)
		if err == nil {
			c.refused.Or(uint32(refused))
			return reply, nil
		}
		var fault *serverError
		if reply.Text != "" || !errors.As(err, &fault) {
			return reply, err
		}
		blamed := fault.blames(request, refused)
		if blamed == 0 {
			return reply, err
		}
		refused |= blamed
	}
}

// blames returns the option, of those still in use, that an error complains of.
func (e *serverError) blames(request Request, refused option) option {
	switch e.status {
	case http.StatusBadRequest, http.StatusUnprocessableEntity, http.StatusInternalServerError, http.StatusNotImplemented:
	default:
		return 0
	}
	formatWords := []string{"schema", "response_format", "response format", "output_config", "output format", "structured output", "grammar", "json mode"}
	for _, suspect := range []struct {
		option option
		sent   bool
		words  []string
	}{
		{optionTemperature, request.Temperature != nil, []string{"temperature"}},
		{optionStreamUsage, true, []string{"stream_options", "include_usage"}},
		{optionSchema, request.Schema != nil, formatWords},
		{optionJSONMode, request.Schema != nil, append(formatWords, "json_object")},
		{optionLegacyLimit, true, []string{"use 'max_completion_tokens'"}},
		{optionThinkingRoom, true, []string{"max_tokens", "max_completion_tokens", "maxoutputtokens", "context length"}},
	} {
		if suspect.sent && refused&suspect.option == 0 && e.mentions(suspect.words...) {
			return suspect.option
		}
	}
	return 0
}
