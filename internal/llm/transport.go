package llm

import (
	"bytes"
	"io"
	"net/http"
	"strings"
)

const (
	// maxStreamBytes bounds a reply with its framing and its thinking.
	maxStreamBytes = 32 << 20
	// maxLineBytes bounds what an SDK holds at once.
	maxLineBytes  = 4 << 20
	maxErrorBytes = 64 << 10
)

// httpClient is what every SDK is given, so that keys, limits and errors are the same for all.
func (x *call) httpClient() *http.Client { return &http.Client{Transport: x} }

// RoundTrip adds the key. It makes an error of every status but success, so that no redirect can
// take the key elsewhere.
func (x *call) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	header, value := x.provider.keyHeader, x.key
	if header == "" {
		header, value = "Authorization", "Bearer "+x.key
	}
	if x.key != "" {
		request.Header.Set(header, value)
	} else if x.provider.keyHeader != "" {
		request.Header.Del(header)
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return nil, connectionError(err)
	}
	response.Body = &watchedBody{ReadCloser: response.Body, call: x}
	if response.StatusCode >= http.StatusMultipleChoices {
		defer response.Body.Close()
		x.watchdog.Reset(x.stall)
		body, _ := io.ReadAll(io.LimitReader(response.Body, maxErrorBytes)) // the status says enough without it
		return nil, readServerError(response.StatusCode, response.Header, body)
	}
	x.accepted, x.webPage = true, strings.HasPrefix(response.Header.Get("Content-Type"), "text/html")
	return response, nil
}

// watchedBody ends a call whose reply stalls or grows without end.
type watchedBody struct {
	io.ReadCloser
	call *call
	// size counts all bytes, and line those since the last line break.
	size, line int
}

func (b *watchedBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	b.call.watchdog.Reset(b.call.stall)
	b.size, b.line = b.size+n, b.line+n
	if end := bytes.LastIndexByte(p[:n], '\n'); end >= 0 {
		b.line = n - end - 1
	}
	if b.size > maxStreamBytes || b.line > maxLineBytes {
		b.call.abort(errTooLarge)
		return 0, io.EOF
	}
	if err != nil {
		// Gemini's SDK would log any other error over the user's screen. The call still sees that
		// the reply never ended, and why.
		b.call.cut = err != io.EOF
		return n, io.EOF
	}
	return n, nil
}
