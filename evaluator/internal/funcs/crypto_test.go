package funcs_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
	"golang.org/x/crypto/bcrypt"
	"golang.org/x/crypto/ssh"

	"github.com/hclplay/hclplay/evaluator/internal/funcs"
)

func TestBcryptIsAcceptedByTheReference(t *testing.T) {
	b := newBench(t, "terraform", funcs.Apply, nil)
	for _, password := range []string{"", "né🦊", strings.Repeat("x", 72)} {
		hash, failure := b.evaluate(t, fmt.Sprintf("bcrypt(%q, 5)", password))
		if failure != "" {
			t.Fatal(failure)
		}
		if err := bcrypt.CompareHashAndPassword([]byte(hash.AsString()), []byte(password)); err != nil {
			t.Errorf("%q: %v", password, err)
		}
		if bcrypt.CompareHashAndPassword([]byte(hash.AsString()), []byte("other")) == nil {
			t.Errorf("the hash of %q fits another password", password)
		}
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestRSADecryptUndoesTheReference(t *testing.T) {
	key, other := must(rsa.GenerateKey(rand.Reader, 1024)), must(rsa.GenerateKey(rand.Reader, 1024))
	edKey := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	ciphertext := must(rsa.EncryptPKCS1v15(rand.Reader, &key.PublicKey, []byte("né\x00x"))) //nolint:staticcheck // the padding that rsadecrypt takes

	b := newBench(t, "terraform", funcs.Plan, nil)
	b.ctx.Variables["ciphertext"] = cty.StringVal(base64.StdEncoding.EncodeToString(ciphertext))
	useKey := func(block pem.Block) { b.ctx.Variables["key"] = cty.StringVal(string(pem.EncodeToMemory(&block))) }
	const source = "rsadecrypt(ciphertext, key)"

	for _, block := range []pem.Block{
		{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)},
		{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(key))},
		*must(ssh.MarshalPrivateKey(key, "a comment")),
	} {
		useKey(block)
		b.holds(t, source+` == "né\u0000x"`)
		for length := range len(block.Bytes) {
			useKey(pem.Block{Type: block.Type, Bytes: block.Bytes[:length]})
			b.fails(t, source, "Invalid function argument")
		}
	}
	for _, block := range []pem.Block{
		{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(edKey))},
		{Type: "RSA PUBLIC KEY", Bytes: x509.MarshalPKCS1PublicKey(&key.PublicKey)},
		*must(ssh.MarshalPrivateKey(edKey, "")),
		*must(ssh.MarshalPrivateKeyWithPassphrase(key, "", []byte("passphrase"))),
	} {
		useKey(block)
		b.fails(t, source, "Invalid function argument")
	}
	useKey(pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(other)})
	b.fails(t, source, "Error in function call")
}
