package llm

import (
	"errors"
	"fmt"
	"math"
)

// thinkingRoom is added to a request's limit, since a model's thinking counts against it.
const thinkingRoom = 8192

// ErrTooCostly says that a call was not made, or not tried again, because its price is unknown or
// its prompt and longest answer would cost more than the request's allowance. Room to think is cut
// to what is left.
var ErrTooCostly = errors.New("the call could cost more than is allowed")

// maxTokens is the limit that the server is given.
func (x *call) maxTokens() int {
	if !x.allows(optionThinkingRoom) {
		return x.MaxTokens
	}
	limit := min(x.MaxTokens+thinkingRoom, x.affordableTokens(x.Request))
	if x.local() {
		limit = min(limit, x.config.ContextSize-x.promptTokens())
	}
	return max(limit, x.MaxTokens)
}

// local says whether the model may be a small one, in a small window.
func (c *Client) local() bool { return c.compatible || c.provider.name == "ollama" }

// checkPromptWasRead catches a compatible server that cut the prompt to its window and said nothing,
// as Ollama's does. The sign is a count that sits on a power of two, well short of the prompt.
func (x *call) checkPromptWasRead() error {
	const smallestWindow, slack = 2048, 2
	read := x.usage.InputTokens
	if !x.compatible || x.promptTokens() < read*5/4 {
		return nil
	}
	for window := smallestWindow; window <= read+slack; window *= 2 {
		if read <= window+slack {
			return fmt.Errorf("the server cut the prompt to %d tokens: set the context size to %d, or give the server more", read, window)
		}
	}
	return nil
}

// after is the request with what is left of its allowance.
func (r Request) after(spent Usage) Request {
	if r.Allowance != nil && spent.Cost != nil {
		r.Allowance = new(*r.Allowance - *spent.Cost)
	}
	return r
}

func (c *Client) afford(request Request) error {
	if request.Allowance == nil {
		return nil
	}
	price, known := c.Price()
	if !known {
		return explained{fmt.Sprintf("the price of %s is not known before a call: give one (--price IN,OUT), or lift the limit (--spending-limit 0)", c.Model()), ErrTooCostly}
	}
	if c.affordableTokens(request) < request.MaxTokens {
		return explained{fmt.Sprintf("the next call of %s could cost $%.4f, and $%.4f is left: raise the limit",
			c.Model(), price.Cost(request.dearest(request.MaxTokens)), max(0, *request.Allowance)), ErrTooCostly}
	}
	return nil
}

// affordableTokens is how many tokens of output the allowance pays for, after the prompt.
func (c *Client) affordableTokens(request Request) int {
	price, _ := c.Price()
	if request.Allowance == nil || price == (Price{}) {
		return math.MaxInt32
	}
	left := *request.Allowance - price.Cost(request.dearest(0))
	if left <= 0 {
		return 0
	}
	return int(min(left*1e6/price.Output, math.MaxInt32))
}

// dearest is the request's usage if all of its prompt is written to a cache.
func (r Request) dearest(outputTokens int) Usage {
	input := r.promptTokens()
	if r.Schema != nil {
		input += EstimateTokens(r.Schema.String()) // some providers add it to the prompt
	}
	return Usage{InputTokens: input, cacheWrites: input, OutputTokens: outputTokens}
}

func (r Request) promptTokens() int {
	tokens := EstimateTokens(r.System)
	for _, message := range r.Messages {
		tokens += EstimateTokens(message.Text)
	}
	return tokens
}
