package credential

import (
	"encoding/base64"
	"slices"
	"strings"
)

// configFields are those of a cluster's config that nothing else is likely to have.
var configFields = []string{"bearerToken", "tlsClientConfig", "execProviderConfig", "awsAuthConfig"}

// wellKnownKey is the rule for the keys that hold a credential wherever they stand.
func (s *scanner) wellKnownKey(n *node) {
	var kind Kind
	if isCopyKey(n.key) {
		kind = AppliedCopy
	}
	switch n.key {
	case "bearerToken", "keyData", "execProviderConfig":
		kind = ClusterConfig
	case "sshPrivateKey", "githubAppPrivateKey", "tlsClientCertKey", "client-key-data", "private_key":
		kind = PrivateKey
	case "auths": // of Docker's config.json
		kind = SecretValue
	case "config":
		if s.isClusterConfig(n) {
			kind = ClusterConfig
		}
	case "users":
		if n.parent.child("clusters") != nil || n.parent.child("contexts") != nil {
			s.kubeconfigUsers(n)
		}
	case "user":
		if len(n.children) > 0 && n.isBelow("users") && slices.ContainsFunc(n.children, isKubeconfigCredential) {
			kind = Kubeconfig
		}
	case "username", "password", "token", "caData", "certData", "value":
		if s.isStray(n) {
			kind = SecretValue
		}
	}
	if kind == "" && isEncodedPrivateKey(s.scalar(n)) {
		kind = PrivateKey
	}
	if kind != "" && !s.isRemark(n) {
		s.hide(n, kind)
		s.hideComments(n, noKey)
	}
}

// isStray judges a likely key that no other rule has reached: in a document about credentials, it has lost its place.
func (s *scanner) isStray(n *node) bool {
	if n.key == "value" { // of a patch's operation
		if n.parent.style == block { // the patch's text has ended early
			return true
		}
		return (s.use == SecretPatch || s.isAboutCredentials()) && (n.parent.parent == nil || n.parent.isItem && s.use == SecretPatch) &&
			n.parent.child("path") == nil
	}
	return s.isAboutCredentials() && !n.isBelow("spec") && !n.isBelow("data") && !n.isBelow("labels") && !n.isBelow("annotations")
}

func (s *scanner) isClusterConfig(config *node) bool {
	value := s.scalar(config)
	if strings.HasPrefix(value, "eyJ") { // {" in base64
		decoded, _ := base64.StdEncoding.DecodeString(value) // with a mistake in it, the part before that
		value = string(decoded)
	}
	if strings.HasPrefix(value, "{") && containsAny(value, configFields...) ||
		slices.ContainsFunc(config.children, func(field *node) bool { return slices.Contains(configFields, field.key) }) {
		return true
	}
	// The files that a git generator reads may well have a server and some other config.
	cluster := config.parent
	return cluster.child("server") != nil &&
		(cluster.child("connectionState") != nil || config.child("password") != nil || config.child("username") != nil || strings.Contains(value, `"password"`))
}

func isKubeconfigCredential(field *node) bool {
	return slices.Contains([]string{"token", "password", "client-key-data", "client-certificate-data", "auth-provider", "exec"}, field.key)
}

// kubeconfigUsers takes all but the users' names.
func (s *scanner) kubeconfigUsers(users *node) {
	for _, entry := range users.children {
		for _, field := range entry.children {
			if field.key == "user" || isKubeconfigCredential(field) {
				s.hide(field, Kubeconfig)
				s.hideComments(field, noKey)
			}
		}
	}
}

func isEncodedPrivateKey(value string) bool {
	const encodedBegin, header = "LS0tLS1CRUdJTi", 64
	if !strings.HasPrefix(value, encodedBegin) {
		return false
	}
	decoded, _ := base64.StdEncoding.DecodeString(value[:min(len(value), header)])
	return strings.Contains(string(decoded), "PRIVATE KEY")
}
