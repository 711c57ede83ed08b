package credential

import "testing"

func TestAKeysNameTellsACredentialFromAReference(t *testing.T) {
	for _, c := range [][2]string{
		{"password", "postgres"}, {"DB_PASS", "a"}, {"adminPwd", "a"}, {"api-key", "a"}, {"spring.datasource.password", "a"},
		{"clientSecret", "abc"}, {"WEBHOOK_SECRET", "abc"}, {"AWS_SECRET_ACCESS_KEY", "a/b"}, {"secretKey", "minio123"},
		{"secret", "S3cret!"}, {"token", "1f0a2b3c-0000-4000-8000-1f0a2b3c4d5e"}, {"Authorization", "Bearer abc"}, {"password", "$ecr3t"},
	} {
		if !IsCredential(c[0], c[1]) {
			t.Errorf("%s: %s is taken for no credential", c[0], c[1])
		}
	}
	for _, c := range [][2]string{
		{"secretName", "db"}, {"existingSecret", "Db"}, {"tokenTTL", "1h"}, {"tlsSecret", "web-tls"}, {"passwordKey", "password"},
		{"secretKey", "tls.crt"}, {"imagePullSecret", "regcred1"}, {"automountServiceAccountToken", "false"}, {"bypass", "all"},
		{"password", `{{ index .metadata.annotations "pw" | quote }}`}, {"token", "${TOKEN}"}, {"token", "$(TOKEN)"}, {"password", ""},
		{"clientSecret", "$oidc:clientSecret"}, {"password", "<path:kv/db#pw>"}, {"privateKey", "/etc/tls/key.pem"}, {"maxTokens", "9"},
		{"password", "REDACTED0002"}, {"key", "env"}, {"publicKey", "AAAA"},
	} {
		if IsCredential(c[0], c[1]) {
			t.Errorf("%s: %s is taken for a credential", c[0], c[1])
		}
	}
}

func TestAKnownWordIsMaskedOnlyWhereItCannotBeByChance(t *testing.T) {
	var known Known
	known.Add("postgres", "hunter22")
	if got := known.Mask("postgres-0 uses hunter22 at https://a:b@c"); got != "postgres-0 uses •••••• at https://••••••@c" {
		t.Errorf("got %q", got)
	}
}
