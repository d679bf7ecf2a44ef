package llm

import "testing"

func refusal(message string) answer {
	return answer{status: 400, body: `{"error":{"message":"` + message + `"}}`}
}

func TestRefusedOptionsAreDroppedAndRemembered(t *testing.T) {
	w := serve(t, refusal("'temperature' does not support 0.5"), refusal("unknown field stream_options"),
		refusal("response_format json_schema is unavailable"), refusal("'response_format.type' must be 'text'"),
		refusal("Use 'max_completion_tokens' instead."), refusal("max_completion_tokens is too large"), answer{body: openAIWhole})
	client := open(t, "openai:m", w)
	wantHello(t, client, 10)
	wantHello(t, client, 10)
	w.wantBody(t, 3, map[string]string{"response_format": `{"type":"json_object"}`})
	for _, index := range []int{6, 7} {
		w.wantBody(t, index, map[string]string{
			"temperature": "", "stream_options": "", "response_format": "", "max_tokens": "", "max_completion_tokens": "100",
		})
	}
}

func TestNegotiationEndsAndForgetsAFailure(t *testing.T) {
	w := serve(t, refusal("bad schema"))
	client := open(t, "openai:m", w)
	_, err := client.Complete(t.Context(), fullRequest(new([]string)))
	wantError(t, err, "status 400", "bad schema")
	if w.count() != 3 || client.refused.Load() != 0 {
		t.Errorf("%d requests, remembering %b", w.count(), client.refused.Load())
	}
}
