package scenario

import (
	"bytes"
	"compress/flate"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"
)

func linkTo(text string) string {
	var packed bytes.Buffer
	deflater, _ := flate.NewWriter(&packed, flate.BestSpeed)
	_, _ = deflater.Write([]byte(text))
	_ = deflater.Close()
	return "#s=" + base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

func TestLinkSurvivesHarmlessChanges(t *testing.T) {
	text := fixture(t, "everything.json")
	link := linkTo(text)
	for name, changed := range map[string]string{
		"no hash":     link[1:],
		"punctuation": "(https://example.com/" + link + ").",
		"wrapped":     link[:70] + "\r\n " + link[70:],
		"padded":      link + "%3D%3D",
		"tracked":     link + "&utm_source=chat",
		"Markdown":    strings.ReplaceAll(link, "_", `\_`),
		"encoded":     "https://example.com/" + url.QueryEscape(link),
	} {
		got, err := ParseLink(changed)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		wantSame(t, name, got, mustParse(t, text))
	}
}

func TestBrokenLinks(t *testing.T) {
	link := linkTo(fixture(t, "everything.json"))
	for end := len("#s="); end < len(link); end++ {
		_, err := ParseLink(link[:end])
		wantError(t, err, "cut short")
	}
	small := `{"cycles":[{"files":{}}]}`
	for broken, want := range map[string]string{
		"https://example.com/#top":          "holds no scenario",
		link[:50] + "…":                     "cut short",
		link[:50] + "—" + link[52:]:         `changed on its way here: character 48 after #s= is '—'`,
		"#s=" + strings.Repeat("_", 20):     "changed on its way here",
		linkTo("locals {}"):                 "is not a scenario",
		linkTo(`{"cycles":[{"file":{}}]}`):  `damaged: cycle 1: unknown field "file"`,
		linkTo(`{"version":2,"cycles":{}}`): "newer version",
		"#code=%22%E6%9":                    "cut short",
		"#code=%22%E6%97":                   "cut short",
		"#code=5%20%%202":                   "a percent sign is written %25",
		linkTo(small + strings.Repeat(" ", maxLinkBytes+1-len(small))): "inflates past the limit",
	} {
		_, err := ParseLink(broken)
		wantError(t, err, want)
	}
	if _, err := ParseLink(linkTo(small + strings.Repeat(" ", maxLinkBytes-len(small)))); err != nil {
		t.Errorf("at the limit: %v", err)
	}
}

func TestPlusInHandMadeLinkStaysPlus(t *testing.T) {
	got, err := ParseLink("#code=1+2&&x")
	if err != nil {
		t.Fatal(err)
	}
	wantSame(t, "link", got, mustParse(t, "1+2&&x"))
}

func TestRepeatedFilesCostLittle(t *testing.T) {
	for _, lines := range []int{50, 2000} {
		var code strings.Builder
		for i := range lines {
			fmt.Fprintf(&code, "# %x\n", sha256.Sum256(fmt.Append(nil, i)))
		}
		s := mustParse(t, code.String())
		once, _ := s.Link()
		s.Cycles = slices.Repeat(s.Cycles, 5)
		if repeated, _ := s.Link(); len(repeated) > len(once)*11/10 {
			t.Errorf("%d lines: one cycle takes %d characters and five take %d", lines, len(once), len(repeated))
		}
		survivesEveryForm(t, s)
	}
}

func FuzzParseLink(f *testing.F) {
	for link := range strings.Lines(fixture(f, "everything.links")) {
		f.Add(link)
	}
	f.Fuzz(func(t *testing.T, link string) {
		if s, err := ParseLink(link); err == nil {
			survivesEveryForm(t, s)
		}
	})
}
