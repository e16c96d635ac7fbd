package dialect

import "github.com/hclplay/hclplay/evaluator/internal/provider/simulated"

// tls makes up keys and certificates that have the right frame around random bytes: none of them parses.
var tls = simulated.Dialect{Patterns: map[string]string{
	"*": "id={hex 40}; private_key_pem={pem PRIVATE_KEY}; private_key_pem_pkcs8={pem PRIVATE_KEY}; " +
		"private_key_openssh={pem OPENSSH_PRIVATE_KEY}; public_key_pem={pem PUBLIC_KEY}; " +
		"cert_pem={pem CERTIFICATE}; cert_request_pem={pem CERTIFICATE_REQUEST}; " +
		"public_key_openssh=ssh-rsa AAAAB3NzaC1yc2EA{base64 48}\n; public_key_fingerprint_sha256=SHA256:{base64 30}; " +
		"sha1_fingerprint={hex 40}; _algorithm=RSA",
}}
