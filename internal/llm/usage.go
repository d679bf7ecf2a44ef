package llm

import (
	_ "embed"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

// cacheWriteFactor is what Anthropic charges for writing its cache, against the input price.
const cacheWriteFactor = 1.25

const (
	maxCallTokens  = 100_000_000
	maxCallDollars = 100_000
)

// Usage is what a call consumed.
type Usage struct {
	// InputTokens includes CachedTokens, and OutputTokens includes thinking. They are estimates
	// where the server gave no counts.
	InputTokens, CachedTokens, OutputTokens int
	// Cost is in US dollars. It is nil where the price is unknown.
	Cost *float64

	cacheWrites int
}

func (u Usage) plus(other Usage) Usage {
	sum := Usage{
		InputTokens: u.InputTokens + other.InputTokens, CachedTokens: u.CachedTokens + other.CachedTokens,
		OutputTokens: u.OutputTokens + other.OutputTokens, cacheWrites: u.cacheWrites + other.cacheWrites,
	}
	if u.Cost != nil && other.Cost != nil {
		sum.Cost = new(*u.Cost + *other.Cost)
	}
	return sum
}

// Price is in US dollars for a million tokens.
type Price struct {
	Input, CachedInput, Output float64
}

// ParsePrice reads "INPUT,OUTPUT" or "INPUT,CACHED,OUTPUT". "0" is a model that costs nothing.
func ParsePrice(text string) (Price, error) {
	var figures []float64
	for field := range strings.SplitSeq(strings.ReplaceAll(text, "/", ","), ",") {
		figure, err := strconv.ParseFloat(strings.Trim(field, " $\r\n"), 64)
		if err != nil || !(figure >= 0) || math.IsInf(figure, 0) {
			figures = nil
			break
		}
		figures = append(figures, figure)
	}
	switch {
	case len(figures) == 1 && figures[0] == 0:
		return Price{}, nil
	case len(figures) == 2:
		return Price{figures[0], figures[0], figures[1]}, nil
	case len(figures) == 3 && figures[1] <= figures[0]: // not "0,5,2", with a decimal comma
		return Price{figures[0], figures[1], figures[2]}, nil
	}
	return Price{}, fmt.Errorf("%q is not a price: give dollars for a million tokens as INPUT,OUTPUT, such as 0.25,2", text)
}

// Cost is the price of a usage, in US dollars.
func (p Price) Cost(usage Usage) float64 {
	fresh := float64(max(0, usage.InputTokens-usage.CachedTokens)) + (cacheWriteFactor-1)*float64(usage.cacheWrites)
	return (fresh*p.Input + float64(usage.CachedTokens)*p.CachedInput + float64(usage.OutputTokens)*p.Output) / 1e6
}

//go:embed prices.csv
var listPrices string

var snapshotDate = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`-(\d{8}|\d{4}-\d\d-\d\d)$`) })

// Price returns the model's price, where it is known before a call.
func (c *Client) Price() (price Price, known bool) {
	if c.config.Price != nil {
		return *c.config.Price, true
	}
	if c.provider.name == "ollama" {
		hosted := strings.HasSuffix(c.name, "cloud") || strings.HasSuffix(c.server.Hostname(), "ollama.com")
		return Price{}, !hosted
	}
	for _, model := range []string{c.config.Model, snapshotDate().ReplaceAllString(c.config.Model, "")} {
		if _, rest, found := strings.Cut(listPrices, "\n"+model+","); found {
			figures, _, _ := strings.Cut(rest, "\n")
			price, err := ParsePrice(figures)
			return price, err == nil
		}
	}
	return Price{}, false
}

// ReportsCost says whether the provider tells the cost of each call, whatever [Client.Price] knows.
func (c *Client) ReportsCost() bool { return c.provider.name == "openrouter" }

// bill completes the usage that the server reported. A call that never got to the model is free.
func (x *call) bill(reachedModel bool) Usage {
	usage := x.usage
	// A figure that no call could reach is garbage, and would overflow every total that it went into.
	for _, count := range []*int{&usage.InputTokens, &usage.OutputTokens, &usage.cacheWrites} {
		if *count < 0 || *count > maxCallTokens {
			*count = 0
		}
	}
	if usage.Cost != nil && !(*usage.Cost >= 0 && *usage.Cost <= maxCallDollars) {
		usage.Cost = nil
	}
	usage.CachedTokens = min(max(0, usage.CachedTokens), usage.InputTokens)
	if !reachedModel && x.thinking.taken == 0 && usage == (Usage{}) {
		return Usage{Cost: new(0.0)}
	}
	if usage.InputTokens == 0 {
		usage.InputTokens = x.promptTokens()
	}
	if usage.OutputTokens == 0 && x.thinking.taken > 0 {
		const bytesPerToken = 4
		thoughts := (x.thinking.taken - x.text.Len()) / bytesPerToken
		usage.OutputTokens = EstimateTokens(x.text.String()) + thoughts
	}
	if price, known := x.Price(); known && usage.Cost == nil {
		usage.Cost = new(price.Cost(usage))
	}
	return usage
}

// EstimateTokens guesses a text's length in tokens, for any tokenizer. It errs on the high side.
func EstimateTokens(text string) int {
	hundredths := 0
	for _, r := range text {
		switch {
		case r == ' ' || 'a' <= r && r <= 'z':
			hundredths += 25
		case 'A' <= r && r <= 'Z':
			hundredths += 45
		case r <= unicode.MaxASCII:
			hundredths += 80
		case unicode.Is(unicode.Cyrillic, r):
			hundredths += 55
		case r < 0x800:
			hundredths += 100
		default:
			hundredths += 140
		}
	}
	return (hundredths + 99) / 100
}
