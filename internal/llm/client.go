package llm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"sync/atomic"
	"time"
	"unicode"

	"github.com/cenkalti/backoff/v5"
)

const (
	defaultTimeout     = 10 * time.Minute
	defaultMaxTokens   = 4096
	defaultContextSize = 8192
	maxStall           = 3 * time.Minute
	maxTries           = 4
	maxRetryAfter      = time.Minute
)

// Config names a model and says how to reach it. Only Model is required.
type Config struct {
	// Model is PROVIDER:NAME.
	Model string
	// BaseURL replaces the provider's address. The provider's key, if set, is sent there.
	BaseURL string
	// ContextSize is a local model's window, in tokens. Ollama is asked for it; others set their own.
	ContextSize int
	// Timeout bounds one call of [Client.Complete], retries included.
	Timeout time.Duration
	// Price replaces the list price.
	Price *Price
}

// Role says who wrote a [Message].
type Role string

// The roles of a conversation. The system prompt stands apart, in [Request].
const (
	User      Role = "user"
	Assistant Role = "assistant"
)

// Message is one turn of a conversation.
type Message struct {
	Role Role
	Text string
}

// Request asks for the next turn of a conversation.
type Request struct {
	System   string
	Messages []Message
	// Schema asks for a JSON object. Some servers cannot enforce it and others do not show it to
	// the model, so the prompt must describe the object too, and the reply is read with [Decode].
	Schema *Schema
	// MaxTokens bounds the answer. A model gets room to think on top of it.
	MaxTokens int
	// Allowance, if set, is the most that the call may cost, in US dollars: see [ErrTooCostly].
	Allowance *float64
	// Temperature is left out for a model that refuses it.
	Temperature *float64
	// OnText, if set, is given the reply piece by piece, on the caller's goroutine.
	OnText func(text string)
}

// Reply is a model's answer, without its thinking.
type Reply struct {
	Text  string
	Usage Usage
}

// Client calls one model. It is safe for concurrent use.
type Client struct {
	config   Config
	provider provider
	name     string
	server   *url.URL
	key      string
	// compatible is true of a server that only speaks OpenAI's format.
	compatible bool
	stall      time.Duration
	firstPause time.Duration
	// refused holds the options that the server has turned down.
	refused atomic.Uint32
}

// Open checks a configuration and finds its key in the environment. It calls nothing.
func Open(config Config) (*Client, error) {
	p, name, err := parseModel(config.Model)
	if err != nil {
		return nil, err
	}
	if config.BaseURL, err = CleanBaseURL(config.BaseURL); err != nil {
		return nil, err
	}
	config.Model = p.name + ":" + name
	config.Timeout = cmp.Or(config.Timeout, defaultTimeout)
	config.ContextSize = cmp.Or(config.ContextSize, defaultContextSize)
	server, err := p.server(config.BaseURL)
	if err != nil {
		return nil, err
	}
	c := &Client{
		config: config, provider: p, name: name, server: server, key: p.key(),
		compatible: p.name == "openai" && server.Hostname() != "api.openai.com",
		stall:      maxStall, firstPause: 500 * time.Millisecond,
	}
	if p.name == "ollama" && config.BaseURL == "" && isLoopback(server) {
		c.key = "" // that key is for Ollama's hosted service
	}
	switch {
	case c.key == "" && !p.keyOptional && !c.compatible && !isLoopback(server):
		return nil, fmt.Errorf("%s needs a key: set %s", config.Model, p.keyVariable())
	case strings.ContainsFunc(c.key, func(r rune) bool { return r > unicode.MaxASCII || unicode.IsControl(r) }):
		return nil, fmt.Errorf("%s holds a character that no key has: set it again", p.keyVariable())
	}
	return c, nil
}

// Model returns the model's name, as PROVIDER:NAME.
func (c *Client) Model() string { return c.config.Model }

// Complete streams one reply. It waits out rate limits and passing faults, as long as no text has
// arrived. Beside an error it returns what did arrive, and the tokens of all its tries.
func (c *Client) Complete(ctx context.Context, request Request) (Reply, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, c.config.Timeout, errTimeout)
	defer cancel()
	request.MaxTokens = cmp.Or(request.MaxTokens, defaultMaxTokens)

	pauses := backoff.NewExponentialBackOff()
	pauses.InitialInterval, pauses.Multiplier = c.firstPause, 2
	spent := Usage{Cost: new(0.0)}
	reply, err := backoff.Retry(ctx, func() (Reply, error) {
		request := request.after(spent)
		if err := c.afford(request); err != nil {
			return Reply{}, backoff.Permanent(err)
		}
		reply, err := c.negotiate(ctx, request)
		spent = spent.plus(reply.Usage) // a try that broke off before its text is paid for too
		var fault *serverError
		switch {
		case err == nil:
			return reply, nil
		case reply.Text != "" || !errors.As(err, &fault) || !fault.passes():
			return reply, backoff.Permanent(err)
		case fault.retryAfter > 0:
			return reply, errors.Join(err, &backoff.RetryAfterError{Duration: fault.retryAfter})
		}
		return reply, err
	}, backoff.WithBackOff(pauses), backoff.WithMaxTries(maxTries), backoff.WithMaxElapsedTime(c.config.Timeout))
	reply.Usage = spent
	if err != nil && !errors.Is(err, ErrTooCostly) {
		err = c.explain(err)
	}
	return reply, err
}
