package credential

import (
	"encoding/base64"
	"slices"
	"strings"
)

var (
	secretFields   = []string{"apiVersion", "kind", "type", "immutable", "metadata", "sops"}
	metadataFields = []string{
		"name", "generateName", "namespace", "labels", "annotations", "finalizers", "ownerReferences", "managedFields", "uid",
		"resourceVersion", "generation", "selfLink", "creationTimestamp", "deletionTimestamp", "deletionGracePeriodSeconds",
	}
)

func isDataKey(key string) bool {
	return key == "data" || key == "encryptedData" || strings.EqualFold(key, "stringData")
}

// isClusterKey knows the keys of a cluster Secret that hold no credential.
func isClusterKey(key string) bool {
	return slices.Contains([]string{"name", "server", "project", "namespaces", "clusterResources", "shard"}, key)
}

func noKey(string) bool { return false }

// publicKeys returns the test for the keys that stay in a Secret. Its label may be missing, or come from an overlay.
func publicKeys(isLabelledCluster bool, keys []string) func(key string) bool {
	isForeign := func(key string) bool {
		return !isClusterKey(key) && key != "config" && key != "<<" && !isDirectiveKey(key)
	}
	if isLabelledCluster || slices.Contains(keys, "server") && slices.Contains(keys, "config") || !slices.ContainsFunc(keys, isForeign) {
		return isClusterKey
	}
	return noKey
}

func isDirectiveKey(key string) bool { return key == "$patch" || key == "$retainKeys" }

func (s *scanner) isLabelledCluster(object *node) bool {
	_, after, _ := strings.Cut(s.text[object.begin:object.extent()], "argocd.argoproj.io/secret-type")
	return strings.HasPrefix(strings.TrimLeft(after, spaces+`"':`), "cluster")
}

// secret is the rule for a Secret, and for an object that holds the template of one.
func (s *scanner) secret(object *node) {
	if len(object.children) == 0 && !isDataKey(object.key) || len(object.children) == 1 && s.isRemark(object.children[0]) {
		return
	}
	kind := strings.ToLower(strings.Trim(s.scalar(object.child("kind")), `"'“”,`))
	data := slices.ContainsFunc(object.children, func(child *node) bool { return isDataKey(child.key) })
	version := s.scalar(object.child("apiVersion"))
	switch {
	// Elsewhere, "kind: Secret" is only a reference to one.
	case kind == "secret" && (data || object.child("metadata") != nil || object.parent == nil && object.child("name") == nil),
		data && s.isUnnamedSecret(object, version, kind):
		s.hideSecret(object, s.misplaced(object))
	case strings.HasSuffix(kind, "secret") && object.child("spec") != nil, containsAny(version, "bitnami.com/", "external-secrets.io/"):
		s.hideSecret(object, templateData(object, nil))
	case isDataKey(object.key) && object.key != "data" && !s.isRemark(object):
		s.hideSecret(object.parent, []*node{object})
	}
}

// isUnnamedSecret judges an object that has data, and whose kind is missing, misspelt or beside the point.
func (s *scanner) isUnnamedSecret(object *node, version, kind string) bool {
	isRoot := object.parent == nil || object.parent.parent == nil && object.key == ""
	switch {
	case s.use == SecretPatch && isRoot:
		return true
	case strings.HasPrefix(kind, "conf") || strings.Contains(version, "/") || s.use == Public && kind == "":
		return false
	case kind != "":
		return version != "" || object.child("metadata") != nil
	case object.parent != nil && object.parent.key == "items":
		return s.scalar(object.parent.parent.child("kind")) != "ConfigMapList"
	case version != "" || object.child("metadata") != nil || object.child("kind") != nil || object.child("type") != nil && isRoot:
		return true
	}
	isOther := func(child *node) bool { return child.key != "" && !isDataKey(child.key) }
	return isRoot && (s.embedding == 0 || s.inComment) && !slices.ContainsFunc(object.children, isOther)
}

// misplaced returns a Secret's data, and whatever is not one of its other fields: data that slipped out of place.
func (s *scanner) misplaced(object *node) []*node {
	var found []*node
	hasBegun := false // prose may come first
	for _, child := range object.children {
		hasBegun = hasBegun || child.key != ""
		switch {
		case child.key == "metadata":
			found = append(found, s.misplacedInMetadata(child)...)
		case !hasBegun, child.style == command, slices.Contains(secretFields, child.key), isDirectiveKey(child.key):
		case child.key == "" && child.style == plain && isProse(s.scalar(child)):
		case child.key == "spec" && child.child("generators") != nil: // the --- above an ApplicationSet is missing
		case child.key == "<<":
			if child.target != nil {
				found = append(found, slices.DeleteFunc(slices.Clone(child.target.children), func(n *node) bool { return !isDataKey(n.key) })...)
			}
		default:
			found = append(found, child)
		}
	}
	return found
}

func (s *scanner) misplacedInMetadata(metadata *node) []*node {
	var found []*node
	for _, field := range metadata.children {
		switch {
		case field.key == "labels" || field.key == "annotations":
			for _, entry := range field.children {
				if len(entry.children) > 0 || !isCopyKey(entry.key) && IsCopy("", s.scalar(entry)) {
					found = append(found, entry)
				}
			}
		case field.key == "<<" || field.key == "" && field.style == plain && !field.isItem || slices.Contains(metadataFields, field.key):
		default:
			found = append(found, field)
		}
	}
	return found
}

// templateData returns the data below an ExternalSecret or a SealedSecret. A list under data only names remote keys.
func templateData(n *node, found []*node) []*node {
	for _, child := range n.children {
		isList := len(child.children) > 0 && child.children[0].key == ""
		switch {
		case child.key == "labels" || child.key == "annotations":
		case isDataKey(child.key) && (!isList || child.isBelow("template")), child.key == "config", child.key == "literal":
			found = append(found, child)
		default:
			found = templateData(child, found)
		}
	}
	return found
}

// hideSecret takes the values in places, each of which is a map of data or one entry of it.
func (s *scanner) hideSecret(object *node, places []*node) {
	var keys []string
	for _, place := range places {
		if !isDataKey(place.key) {
			keys = append(keys, place.key)
			continue
		}
		for _, entry := range place.children {
			keys = append(keys, entry.key)
		}
	}
	// A parent of many would be searched for the label once for each of them.
	isPublic := publicKeys(len(object.children) < maxFields && s.isLabelledCluster(object), keys)
	for _, place := range places {
		if isDataKey(place.key) {
			s.hideData(place, isPublic)
		} else {
			s.hideEntry(place, isPublic)
		}
		s.hideComments(place, isPublic)
	}
}

func (s *scanner) hideData(data *node, isPublic func(string) bool) {
	s.judge(data, func(data *node) {
		s.hideScalar(data, SecretValue)
		for _, entry := range data.children {
			if entry.key == "<<" || entry.key == "" && entry.style == alias {
				s.hideData(entry, isPublic)
			} else {
				s.hideEntry(entry, isPublic)
			}
		}
	})
}

func (s *scanner) hideEntry(entry *node, isPublic func(string) bool) {
	switch {
	case isDirectiveKey(entry.key):
	case isPublic(entry.key):
		s.encodedURL(entry)
		s.embedded(entry)
		for _, child := range entry.children {
			if child.key != "" {
				s.hideEntry(child, isPublic)
			}
		}
	case entry.key == "config" && isPublic("server"):
		s.hide(entry, ClusterConfig)
	default:
		s.hide(entry, SecretValue)
	}
}

// encodedURL takes the credentials out of a server's URL in base64.
func (s *scanner) encodedURL(entry *node) {
	const encodedHTTP = "aHR0c"
	if !strings.HasPrefix(s.scalar(entry), encodedHTTP) || entry.style == alias {
		return
	}
	decoded, _ := base64.StdEncoding.DecodeString(s.scalar(entry)) // with a mistake in it, the part before that
	url := scanner{source: string(decoded)}
	url.text = url.source
	if url.urls(); len(url.Findings) > 0 {
		redacted := Redact(url.source, withoutOverlaps(url.Findings))
		s.hideFrom(entry, entry.inner().start, URL, base64.StdEncoding.EncodeToString([]byte(redacted)))
	}
}

// isRemark knows a sentence in a comment that only starts like a key.
func (s *scanner) isRemark(n *node) bool { return s.inComment && isProse(s.scalar(n)) }

// isProse tells a sentence from a value that has lost its key.
func isProse(text string) bool {
	return strings.Count(text, " ") >= 2 && !containsAny(text, ": ", `"`, "=")
}
