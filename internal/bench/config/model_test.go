package config

import (
	"strings"
	"testing"
)

func TestModelsAreAcceptedAsOtherConfigsSpellThem(t *testing.T) {
	for written, want := range map[string]string{
		"gpt-4o": "openai:gpt-4o", "o3-mini": "openai:o3-mini", "claude-sonnet-4-5": "anthropic:claude-sonnet-4-5",
		"gemini-2.5-flash": "gemini:gemini-2.5-flash", "google:gemini-2.5-pro": "gemini:gemini-2.5-pro",
		"claude:claude-haiku-4-5": "anthropic:claude-haiku-4-5", "Ollama:qwen3:8b": "ollama:qwen3:8b",
		"openrouter:qwen/qwen3.6-flash": "openrouter:qwen/qwen3.6-flash", "qwen/qwen3:free": "openrouter:qwen/qwen3:free",
		"deepseek-3.2-chat": "openrouter:deepseek/deepseek-v3.2", "openrouter/auto": "openrouter:openrouter/auto",
		"openrouter/deepseek/deepseek-v3.2": "openrouter:deepseek/deepseek-v3.2",
	} {
		if got, err := standardModel(written, false, func(string) {}); got != want || err != nil {
			t.Errorf("%s: got %s, %v", written, got, err)
		}
	}
	if got, _ := standardModel("Qwen/Qwen3-8B", true, nil); got != "openai:Qwen/Qwen3-8B" {
		t.Errorf("at a base URL: got %s", got)
	}
}

func TestNoNameIsMadeUpForDeepSeek(t *testing.T) {
	for written, want := range map[string]string{"deepseek-reasoner": "openai:deepseek-reasoner", "deepseek:deepseek-chat": "openai:deepseek-chat"} {
		if got, err := standardModel(written, false, func(string) {}); err == nil || !strings.Contains(err.Error(), "base_url") {
			t.Errorf("%s: got %s, %v", written, got, err)
		}
		if got, err := standardModel(written, true, nil); got != want || err != nil {
			t.Errorf("%s at a base URL: got %s, %v", written, got, err)
		}
	}
}
