package llm

import (
	"fmt"
	"net/netip"
	"net/url"
	"os"
	"strings"

	"github.com/ollama/ollama/envconfig"
)

// Provider describes a provider to someone who is choosing a model.
type Provider struct {
	// Name is the first half of PROVIDER:NAME.
	Name  string `json:"name"`
	Title string `json:"title"`
	// KeyVariable is the environment variable that holds the key. It is empty where none is needed.
	KeyVariable string `json:"keyVariable"`
	KeySet      bool   `json:"keySet"`
	// SuggestedModel has the form PROVIDER:NAME.
	SuggestedModel string `json:"suggestedModel"`
}

type provider struct {
	name, title, suggested string
	baseURL                string
	// keyVariables are tried in order; the last is the one that messages name.
	keyVariables []string
	keyOptional  bool
	// keyHeader is empty for a bearer token.
	keyHeader string
	send      func(*call) error
}

func providers() []provider {
	return []provider{
		{
			name: "openai", title: "OpenAI", suggested: "gpt-5.4-mini", baseURL: "https://api.openai.com/v1",
			keyVariables: []string{"OPENAI_API_KEY"}, send: sendOpenAI,
		},
		{
			name: "anthropic", title: "Anthropic", suggested: "claude-sonnet-5-5", baseURL: "https://api.anthropic.com",
			keyVariables: []string{"ANTHROPIC_API_KEY"}, keyHeader: "X-Api-Key", send: sendAnthropic,
		},
		{
			name: "openrouter", title: "OpenRouter", suggested: "openai/gpt-5.4-mini", baseURL: "https://openrouter.ai/api/v1",
			keyVariables: []string{"OPENROUTER_API_KEY"}, send: sendOpenAI,
		},
		{
			name: "gemini", title: "Gemini", suggested: "gemini-3.5-flash", baseURL: "https://generativelanguage.googleapis.com",
			keyVariables: []string{"GOOGLE_API_KEY", "GEMINI_API_KEY"}, keyHeader: "X-Goog-Api-Key", send: sendGemini,
		},
		{
			name: "ollama", title: "Ollama", suggested: "qwen3:8b",
			keyVariables: []string{"OLLAMA_API_KEY"}, keyOptional: true, send: sendOllama,
		},
	}
}

// Providers lists the providers. It looks at the environment only, and never returns a key.
func Providers() []Provider {
	var list []Provider
	for _, p := range providers() {
		entry := Provider{Name: p.name, Title: p.title, SuggestedModel: p.name + ":" + p.suggested}
		if !p.keyOptional {
			entry.KeyVariable, entry.KeySet = p.keyVariable(), p.key() != ""
		}
		list = append(list, entry)
	}
	return list
}

// parseModel splits PROVIDER:NAME. The name may have colons of its own, as in ollama:qwen3:8b.
func parseModel(model string) (provider, string, error) {
	prefix, name, _ := strings.Cut(model, ":")
	var names []string
	for _, p := range providers() {
		names = append(names, p.name)
		if !strings.EqualFold(strings.TrimSpace(prefix), p.name) {
			continue
		}
		if name = strings.TrimSpace(name); name == "" {
			return p, "", fmt.Errorf("%q names no model: write PROVIDER:NAME, such as %s:%s", model, p.name, p.suggested)
		}
		return p, name, nil
	}
	return provider{}, "", fmt.Errorf("unknown provider in %q: write PROVIDER:NAME, where PROVIDER is one of %s",
		model, strings.Join(names, ", "))
}

func (p provider) keyVariable() string { return p.keyVariables[len(p.keyVariables)-1] }

func (p provider) key() string {
	for _, variable := range p.keyVariables {
		if key := strings.TrimSpace(os.Getenv(variable)); key != "" {
			return key
		}
	}
	return ""
}

// server returns the address to call: the one that the user gave, or else the provider's.
func (p provider) server(baseURL string) (*url.URL, error) {
	switch {
	case baseURL == "" && p.name == "ollama":
		return envconfig.Host(), nil
	case baseURL == "":
		return url.Parse(p.baseURL)
	}
	server, err := url.Parse(strings.TrimRight(baseURL, "/"))
	if err != nil || server.Hostname() == "" || server.Scheme != "http" && server.Scheme != "https" {
		return nil, fmt.Errorf("the base URL must look like http://localhost:8080/v1")
	}
	// A base URL is shown and stored, so it must not hold a secret.
	if server.User != nil || server.RawQuery != "" {
		return nil, fmt.Errorf("the base URL must have no password or query: put the key in %s", p.keyVariable())
	}
	// People paste the whole endpoint, or the part that only the OpenAI format wants.
	for _, suffix := range endpointSuffixes(p.name) {
		server.Path = strings.TrimSuffix(server.Path, suffix)
	}
	return server, nil
}

func endpointSuffixes(provider string) []string {
	switch provider {
	case "anthropic":
		return []string{"/messages", "/v1"}
	case "gemini":
		return []string{"/v1beta"}
	case "ollama":
		return []string{"/chat", "/api", "/v1"}
	}
	return []string{"/chat/completions"}
}

func isLoopback(server *url.URL) bool {
	address, err := netip.ParseAddr(server.Hostname())
	if err != nil {
		return strings.EqualFold(server.Hostname(), "localhost")
	}
	return address.IsLoopback() || address.IsUnspecified()
}
