package credential

import (
	"regexp"
	"slices"
	"strings"
)

// IsCredential judges a value by the name of its key, wherever that stands: in Helm values, a ConfigMap, a parameter or
// an env file. A reference to a credential, such as secretName or a template's expression, is none.
func IsCredential(key, value string) bool {
	naming := namingOf(key)
	if naming == namesOther || isSetting(strings.TrimSpace(value)) {
		return false
	}
	return naming == namesCredential || !isObjectName(value)
}

// naming is what a key's name says of its value.
type naming int

const (
	namesOther  naming = iota
	namesEither        // a credential, or the Secret that holds one
	namesCredential
)

var (
	credentialEnding = regexp.MustCompile(`(?:password|passwd|passphrase|token|connectionstring|secretkeybase|password(?:hash|base64|b64)|` +
		`(?:api|access|private|license|encryption|signing|master|account|auth|app|session|shared|ssh|unseal)key|` +
		`(?:client|jwt|api|app|webhook|shared|session|cookie|signing|hmac|oauth|oidc|consumer|key)secret)\d?$`)
	shortEnding  = regexp.MustCompile(`(?:^|[_. -])(?i:pass|pwd)$|[a-z0-9](?:Pass|Pwd)$`)
	eitherEnding = regexp.MustCompile(`(?:secret|secretkey|credentials?|authorization)$`)
	separators   = strings.NewReplacer("_", "", "-", "", ".", "", " ", "")
)

func namingOf(key string) naming {
	if len(key) > 200 || !mentionsCredential(key) {
		return namesOther
	}
	switch word := separators.Replace(strings.ToLower(key)); {
	case containsAny(word, "existing", "proxypass", "pullsecret", "publickey"):
	case credentialEnding.MatchString(word), shortEnding.MatchString(key):
		return namesCredential
	case !eitherEnding.MatchString(word):
	case key == strings.ToUpper(key): // a variable holds the thing itself
		return namesCredential
	default:
		return namesEither
	}
	return namesOther
}

// mentionsCredential is the cheap test that comes before the expressions.
func mentionsCredential(text string) bool {
	return containsAny(text, "ass", "ASS", "wd", "WD", "oken", "OKEN", "ecret", "ECRET", "ey", "EY", "redential", "REDENTIAL",
		"tring", "TRING", "uthorization")
}

var (
	// fromElsewhere matches what a later step fills in: a template, a variable, or a secret store's address.
	fromElsewhere = regexp.MustCompile(`^(?:[A-Z][a-z]+ )?(?:\{\{.*\}\}|\$\{.*\}|\$\(\w+\)|\$[A-Z_]+$|\$[a-z][a-z0-9-]*[.:][\w.:-]+$|` +
		`<[^<>]+>$|ENC\[|vault:|ref\+\w+://|op://|secretref:|arn:aws:)`)
	filePath   = regexp.MustCompile(`^(?:[.~]{0,2}(?:/[a-z0-9_.-]+){2,}|[a-z0-9_./-]+\.(?:pem|key|crt|json|txt|yaml))$`)
	objectName = regexp.MustCompile(`^(?:[a-z]+|[a-z0-9]{1,15}(?:[./_-][a-z0-9]{1,15})+)$`)
	uuid       = regexp.MustCompile(`^[0-9a-f]{8}-[0-9a-f-]{27}$`)
	switches   = []string{"true", "false", "yes", "no", "on", "off", "null", "~", "none", "enabled", "disabled", "required", "optional"}
)

// isSetting knows a value that is no credential whatever its key is called.
func isSetting(value string) bool {
	return isHarmless(value) || slices.Contains(switches, strings.ToLower(value)) ||
		fromElsewhere.MatchString(value) || filePath.MatchString(value)
}

func isObjectName(value string) bool {
	return objectName.MatchString(value) && !uuid.MatchString(value)
}

// holdsLabels knows the maps whose keys may be called anything, and whose values decide what is selected.
func holdsLabels(key string) bool {
	return strings.HasSuffix(key, "abels") || strings.HasSuffix(key, "elector")
}

// IsCopy knows an annotation in which a tool keeps a copy of a Secret, or of one of its values.
func IsCopy(key, value string) bool {
	return isCopyKey(key) || containsAny(value, `"data"`, `"stringData"`, "stringData:", "kind: Secret\n", `\"data\"`, `\"stringData\"`)
}

func isCopyKey(key string) bool {
	return strings.Contains(key, "/") && (containsAny(key, "last-applied", "kapp.k14s.io/original", "/token-secret.value") ||
		strings.HasSuffix(key, "/applied") || strings.HasSuffix(key, "/original")) && !strings.HasSuffix(key, "md5")
}

// InSecret reports whether the text at a path of keys in a Secret is one of its values, a value that has slipped out
// of its place, or a copy.
func InSecret(keys []string, text string) bool {
	switch {
	case len(keys) == 0:
		return false
	case keys[0] != "metadata" || len(keys) == 1:
		return !slices.Contains(secretFields, keys[0]) && !isDirectiveKey(keys[0])
	case keys[1] == "labels" || keys[1] == "annotations":
		return len(keys) > 3 || len(keys) == 3 && IsCopy(keys[2], text)
	}
	return !slices.Contains(metadataFields, keys[1])
}

// IsKeyOf reports whether what stands before the = of a line in a Secret's env file is a key. Otherwise it is, or
// holds, a value: as in "PASS: value==", or base64 on a line of its own.
func IsKeyOf(line string) bool {
	_, _, assigns := cutAssignment(line)
	return assigns
}

// cutAssignment splits KEY=value, and is not misled by the padding of base64.
func cutAssignment(text string) (key, value string, assigns bool) {
	key, value, assigns = strings.Cut(text, "=")
	key = strings.TrimSpace(strings.TrimPrefix(strings.TrimLeft(key, `"' `), "export "))
	if strings.Trim(value, "= \r") == "" {
		isOneCase := key == strings.ToUpper(key) || key == strings.ToLower(key)
		isCommon := slices.Contains([]string{"password", "token", "secret", "empty", "debug"}, strings.ToLower(key))
		assigns = assigns && value != "=" && isOneCase && (strings.ContainsAny(key, "_.") || len(key) < 4 || isCommon)
	}
	return key, value, assigns && isName(key)
}

// LooksLikeFile tells the PATH of a generator's KEY=PATH from a literal that is in the wrong list.
func LooksLikeFile(name string) bool { return fileName.MatchString(name) }

var fileName = regexp.MustCompile(`^(?:[\w./-]*\.[a-z]{2,16}|(?:[a-z0-9_.-]+/)+[a-z0-9_.-]+)$`)

// HoldsSecret knows a text that holds a Secret, a cluster's config or a private key, whatever it is called.
func HoldsSecret(text string) bool {
	return containsAny(text, configFields...) || containsAny(text, `"stringData"`, "stringData:", `"kind":"Secret"`, `"kind": "Secret"`,
		"kind: Secret\n", "keyData", `"password":`, "client-key-data", "PRIVATE KEY")
}
