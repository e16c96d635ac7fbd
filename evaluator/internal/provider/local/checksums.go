package local

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"hash"

	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/provider"
	fw "github.com/hclplay/hclplay/evaluator/internal/provider/framework"
)

// A checksum is an attribute that is derived from a file's content.
type checksum struct {
	attribute, doc string
	hash           func() hash.Hash
	encode         func([]byte) string
}

var fileID = checksum{"id", "The same as content_sha1.", sha1.New, hex.EncodeToString}

var checksums = []checksum{
	fileID,
	{"content_md5", "The content's MD5, in hexadecimal.", md5.New, hex.EncodeToString},
	{"content_sha1", "The content's SHA-1, in hexadecimal.", sha1.New, hex.EncodeToString},
	{"content_sha256", "The content's SHA-256, in hexadecimal.", sha256.New, hex.EncodeToString},
	{"content_sha512", "The content's SHA-512, in hexadecimal.", sha512.New, hex.EncodeToString},
	{"content_base64sha256", "The content's SHA-256, in base64.", sha256.New, base64.StdEncoding.EncodeToString},
	{"content_base64sha512", "The content's SHA-512, in base64.", sha512.New, base64.StdEncoding.EncodeToString},
}

const bytesHashedPerStep = 4

func (s checksum) of(c *provider.Call, content string) string {
	c.Meter.Spend(len(content) / bytesHashedPerStep)
	h := s.hash()
	h.Write([]byte(content))
	return s.encode(h.Sum(nil))
}

func checksumAttributes() []fw.Attribute {
	attributes := make([]fw.Attribute, len(checksums))
	for i, s := range checksums {
		attributes[i] = fw.Computed(s.attribute, cty.String, s.doc)
	}
	return attributes
}

func setChecksums(c *provider.Call, o fw.Object, content string) {
	for _, s := range checksums {
		o.SetText(s.attribute, s.of(c, content))
	}
}
