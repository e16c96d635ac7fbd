package charset

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/transform"
)

var update = flag.Bool("update", false, "write the asset from the tables of x/text")

const assetFolder = "../../assets"

// encodings calls visit with each encoding of x/text's IANA index, and all its names.
func encodings(t *testing.T, visit func(names []string, reference encoding.Encoding)) {
	t.Helper()
	listed, err := os.ReadFile("testdata/names.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listed)) {
		names := strings.Fields(line)
		reference, err := ianaindex.IANA.Encoding(names[0])
		if err != nil || reference == nil {
			t.Fatalf("x/text lacks %s", names[0])
		}
		visit(names, reference)
	}
}

// everyCode calls visit with each run of one to three bytes that the decoder takes whole.
func everyCode(decoder *encoding.Decoder, start []byte, visit func(encoded []byte, text string)) {
	var buffer [16]byte
	for b := range 256 {
		encoded := append(start[:len(start):len(start)], byte(b))
		decoder.Reset()
		n, read, err := decoder.Transform(buffer[:], encoded, false)
		if errors.Is(err, transform.ErrShortSrc) && read == 0 && len(encoded) < 3 {
			everyCode(decoder, encoded, visit)
		} else {
			visit(encoded, string(buffer[:n]))
		}
	}
}

func tableOf(names []string, reference encoding.Encoding) *table {
	t := &table{Names: names, Runs: map[code]string{}, Clusters: map[code]string{}, Codes: map[rune]code{}}
	toCode := func(encoded []byte) (c code) {
		for _, b := range encoded {
			c = c<<8 | code(b)
		}
		return c
	}
	var first, next code
	everyCode(reference.NewDecoder(), nil, func(encoded []byte, text string) {
		switch c := toCode(encoded); {
		case text == "" || strings.ContainsRune(text, utf8.RuneError):
		case utf8.RuneCountInString(text) > 1:
			t.Clusters[c] = text
		default:
			if c != next {
				first = c
			}
			t.Runs[first], next = t.Runs[first]+text, c+1
		}
	})
	lowest, encoder := t.unpacked().codes, reference.NewEncoder()
	for r := range rune(0x30000) {
		want := noCode
		if encoded, err := encoder.Bytes([]byte(string(r))); err == nil {
			want = toCode(encoded)
		}
		if got, ok := lowest[r]; (ok && got != want) || (!ok && want != noCode) {
			t.Codes[r] = want
		}
	}
	return t
}

func writeAsset(t *testing.T) {
	var tables []*table
	encodings(t, func(names []string, reference encoding.Encoding) {
		if _, err := new(Index).Find(nil, names[0]); errors.Is(err, os.ErrNotExist) {
			tables = append(tables, tableOf(names, reference))
		}
	})
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	err := errors.Join(json.NewEncoder(w).Encode(tables), w.Close())
	if err := errors.Join(err, os.WriteFile(filepath.Join(assetFolder, Asset), packed.Bytes(), 0o644)); err != nil {
		t.Fatal(err)
	}
}

func TestEveryEncodingAgreesWithXText(t *testing.T) {
	if *update {
		writeAsset(t)
	}
	var index Index
	var missing []string
	encodings(t, func(names []string, reference encoding.Encoding) {
		for _, name := range names {
			if _, err := index.Find(os.DirFS(assetFolder), strings.ToUpper(name)); errors.Is(err, ErrUnknown) {
				t.Errorf("%s is unknown", name)
			}
		}
		ours, err := index.Find(os.DirFS(assetFolder), names[0])
		if err != nil {
			missing = append(missing, names[0])
			return
		}
		texts := []string{"", "plain", "né🦊", "東京€", "\ufffd"}
		samples := [][]byte{{}, {0xff}, {0xff, 0xfe, 'a', 0}, {0xfe, 0xff, 0, 'a'}, {0xd8, 0x3e, 0xdd, 0x8a}, {0xd8, 0x3e}, {'a', 0x81}}
		if _, tabled := ours.(*table); tabled {
			everyCode(reference.NewDecoder(), nil, func(encoded []byte, text string) {
				samples, texts = append(samples, encoded), append(texts, text)
			})
		}
		compare(t, names[0], ours, reference, texts, samples)
	})
	if got, want := strings.Join(missing, " "), "csiso2022jp csgb18030 hz-gb-2312"; got != want {
		t.Errorf("no tables for %q, want %q", got, want)
	}
}

func compare(t *testing.T, name string, ours Charset, reference encoding.Encoding, texts []string, samples [][]byte) {
	t.Helper()
	for _, text := range texts {
		want, err := reference.NewEncoder().Bytes([]byte(text))
		if got, ok := ours.Encode(text); ok != (err == nil) || (ok && !bytes.Equal(got, want)) {
			t.Fatalf("%s encodes %q as %x, %v; want %x, %v", name, text, got, ok, want, err)
		}
	}
	for _, encoded := range samples {
		want, err := reference.NewDecoder().String(string(encoded))
		got := ours.Decode(encoded)
		invalid := err != nil || strings.ContainsRune(want, utf8.RuneError)
		if invalid != strings.ContainsRune(got, utf8.RuneError) || (!invalid && got != want) {
			t.Fatalf("%s decodes %x as %q, want %q", name, encoded, got, want)
		}
	}
}
