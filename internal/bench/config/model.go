package config

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/fabula-engine/fabula/internal/llm"
)

// standardModel turns the spellings of llm_quest_benchmark's configs into PROVIDER:NAME.
func standardModel(model string, hasBaseURL bool, warn func(string)) (string, error) {
	lower := strings.ToLower(model)
	prefix, rest, _ := strings.Cut(model, ":")
	prefix, rest = strings.ToLower(strings.TrimSpace(prefix)), strings.TrimSpace(rest)
	if standard, found := map[string]string{"claude": "anthropic", "google": "gemini"}[prefix]; found {
		prefix = standard
	}
	begins := func(starts ...string) bool {
		return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(lower, start) })
	}
	switch {
	case rest != "" && slices.ContainsFunc(llm.Providers(), func(p llm.Provider) bool { return p.Name == prefix }):
		return prefix + ":" + rest, nil
	case begins("claude-"):
		return "anthropic:" + lower, nil
	case begins("gemini-"):
		return "gemini:" + lower, nil
	case hasBaseURL:
		return "openai:" + model, nil
	case begins("gpt-", "chatgpt-", "o1", "o3", "o4"):
		return "openai:" + lower, nil
	case begins("deepseek-", "deepseek:"):
		routed := "openrouter:deepseek/" + strings.Replace(strings.TrimPrefix(lower, "deepseek:"), "-3.2-chat", "-v3.2", 1)
		warn(fmt.Sprintf("%s is reached as %s; for DeepSeek's own service, give the agent a base_url", model, routed))
		return routed, nil
	case strings.Contains(prefix, "/"):
		return "openrouter:" + strings.TrimPrefix(lower, "openrouter/"), nil
	}
	return "", fmt.Errorf("whose model is %q? Write PROVIDER:NAME (openai, anthropic, openrouter, gemini, ollama), %s or %s",
		model, Random, Solver)
}

// CleanURL gives a base URL one spelling, so that a worker's matches a config's.
func CleanURL(baseURL string) string { return strings.TrimRight(strings.TrimSpace(baseURL), "/") }

// CheckURL refuses a base URL that is none, or that is not fit to be stored and shown.
func CheckURL(baseURL string) error {
	address, err := url.Parse(baseURL)
	if baseURL != "" && (err != nil || address.Host == "" || !strings.HasPrefix(address.Scheme, "http") || address.User != nil || address.RawQuery != "") {
		return errors.New("a base URL looks like http://localhost:8080/v1, with no password or query")
	}
	return nil
}
