package exchange

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"strings"

	"github.com/fabula-engine/fabula/internal/story"
)

const pngSignature = "\x89PNG\r\n\x1a\n"

// readPNG takes the card from the ccv3 chunk or, failing that, from the chara chunk.
func (r *reader) readPNG(data []byte) error {
	texts, whole := pngTexts(data)
	var firstProblem error
	for _, keyword := range []string{"ccv3", "chara"} {
		encoded, found := texts[keyword]
		if !found {
			continue
		}
		err := r.readEncodedCard(encoded)
		if err == nil {
			if firstProblem != nil {
				r.warnings.add("%v; the older chara chunk was used", firstProblem)
			}
			return nil
		}
		firstProblem = cmp.Or(firstProblem, story.Invalid("the card in the image's %s chunk cannot be read: %w", keyword, err))
	}
	switch {
	case firstProblem != nil:
		return firstProblem
	case !whole:
		return story.Invalid("the image is damaged or cut short, and no character card was found in it")
	}
	return story.Invalid("the image holds no character card (no ccv3 or chara text chunk); sites and editors often strip it, so use the original file")
}

func (r *reader) readEncodedCard(encoded []byte) error {
	if base64.RawStdEncoding.DecodedLen(len(encoded)) > maxDocumentSize {
		return tooLarge("it", maxDocumentSize)
	}
	data, err := base64.RawStdEncoding.AppendDecode(nil, bytes.Trim(encoded, "= \r\n"))
	if err != nil {
		return story.Invalid("it is not base64")
	}
	return r.readCard(asText(data))
}

// pngTexts returns the tEXt chunks by their keywords in lower case, and whether the image reaches
// its end. The standard library's decoder skips these chunks.
func pngTexts(data []byte) (texts map[string][]byte, whole bool) {
	const header, checksum = 8, 4
	texts = map[string][]byte{}
	for rest := data[len(pngSignature):]; len(rest) >= header+checksum; {
		length, kind := binary.BigEndian.Uint32(rest), string(rest[4:header])
		if uint64(length) > uint64(len(rest)-header-checksum) {
			break
		}
		if kind == "tEXt" {
			keyword, text, _ := bytes.Cut(rest[header:header+length], []byte{0})
			texts[strings.ToLower(string(keyword))] = text
		}
		whole = whole || kind == "IEND"
		rest = rest[header+length+checksum:]
	}
	return texts, whole
}
