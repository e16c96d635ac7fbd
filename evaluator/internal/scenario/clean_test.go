package scenario

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"github.com/hclplay/hclplay/evaluator/internal/budget"
)

func inUTF16(order binary.AppendByteOrder, text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func variants(text string) map[string]string {
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	indent := func(text, by string) string { return by + strings.ReplaceAll(text, "\n", "\n"+by) }
	return map[string]string{
		"byte-order mark":    "\ufeff" + text,
		"CRLF":               crlf,
		"CR":                 strings.ReplaceAll(text, "\n", "\r"),
		"PowerShell":         inUTF16(binary.LittleEndian, "\ufeff"+crlf),
		"UTF-16 BE":          inUTF16(binary.BigEndian, "\ufeff"+text),
		"UTF-16 with no BOM": inUTF16(binary.LittleEndian, text),
		"no final newline":   strings.TrimSuffix(text, "\n"),
		"fence":              "\n```hcl\n" + text + "```\n\n",
		"open fence":         "~~~\n" + text,
		"indented":           indent(text, "    "),
		"fence in a list":    indent("````terraform title=\"a\"\n"+text+"````", "\t"),
	}
}

const cleanCode = "locals {\n  a = <<E\n🙂\n\nE\n}\n"

func TestVariantsReadAsTheCleanFile(t *testing.T) {
	for _, clean := range []string{cleanCode, "a = 1\n", fixture(t, "everything.txtar"), fixture(t, "everything.json")} {
		for name, variant := range variants(clean) {
			wantSame(t, name, mustParse(t, variant), mustParse(t, clean))
		}
	}
}

func TestFolderAsPeopleHaveIt(t *testing.T) {
	want := Scenario{
		Version: Version, State: []byte(`{"version":4}`), Binary: map[string][]byte{"logo.png": {0x89, 'P'}},
		Cycles: []Cycle{{Action: Plan, Files: map[string]string{
			"main.tf": cleanCode, "m/a.tf": "", "data.txt": "  a\r\n  b", ".terraform/modules/vpc/a.tf": "",
		}}},
	}
	for variant, code := range variants(cleanCode) {
		var archive bytes.Buffer
		writer := zip.NewWriter(&archive)
		for name, content := range map[string]string{
			"top/main.tf": code, `top\m\a.tf`: "", "top/data.txt": "  a\r\n  b", "top/logo.png": "\x89P",
			"top/terraform.tfstate": variants("{\"version\": 4}\n")[variant], "top/terraform.tfstate.backup": "{}",
			"top/.git/HEAD": "", "top/.terraform/providers/a.tf": "", "top/terraform-provider-null_v3": "\x7fELF",
			"top/.terraform/modules/vpc/a.tf": "", "top/.terraform/modules/vpc/examples/a.tf": "",
			"__MACOSX/top/._main.tf": "\x00", ".DS_Store": "",
		} {
			file, _ := writer.Create(name)
			_, _ = file.Write([]byte(content))
		}
		_ = writer.Close()
		folder, _ := zip.NewReader(bytes.NewReader(archive.Bytes()), int64(archive.Len()))
		got, err := ParseFS(folder)
		if err != nil {
			t.Fatalf("%s: %v", variant, err)
		}
		wantSame(t, variant, got, want)
	}
}

func TestFolderErrors(t *testing.T) {
	for want, folder := range map[string]fstest.MapFS{
		"no .tf files":                        {"README.md": {}},
		"terraform.tfstate: line 2, column 1": {"a.tf": {}, stateFile: {Data: []byte("{\"version\": 4,\n}")}},
		"a.tf: line 1, column 1":              {"a.tf": {Data: []byte("\xe9")}},
		`with "b" the files are larger than`:  {"a.tf": {Data: []byte("#")}, "b": {Data: make([]byte, budget.SourceBytes)}},
	} {
		_, err := ParseFS(folder)
		wantError(t, err, want)
	}
}
