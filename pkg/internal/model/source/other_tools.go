package source

import (
	"encoding/base64"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// This file recognises other tools' labels and annotations by their form, without knowing the tool. A wrong match takes
// a key off copies that exist, so each rule matches only what a person would hardly write.

var (
	// platformKey splits a key under one of the domains in which only a platform defines keys.
	platformKey = regexp.MustCompile(`^(?:(.+)\.)?(?:kubernetes|k8s|x-k8s|openshift|gke|cattle)\.io/(.+)$`)
	// managingComponent matches the subdomain of a component whose job is to look after objects.
	managingComponent = regexp.MustCompile(`manage|sync|lifecycle|internal`)
	// ownershipName matches the name of a key that says who owns or manages the object.
	ownershipName = regexp.MustCompile(`^(?:managed|managed-by|manager|owning-.+|originating-.+)$`)
)

// isPlatformRecord says whether a key is one that a platform writes to keep track of an object. The same domains also
// have the settings that people give to the platform, such as iam.gke.io/gcp-service-account, and a copy needs those.
func isPlatformRecord(key string) bool {
	parts := platformKey.FindStringSubmatch(key)
	if parts == nil {
		return false
	}
	component, name := parts[1], parts[2]
	// Within a component, "internal" is often part of a setting, as in external-dns's internal-hostname.
	return managingComponent.MatchString(component) || ownershipName.MatchString(name) || (component == "" && strings.HasPrefix(name, "internal-"))
}

// isTrackingID says whether a value is an ID made of an object's kind, namespace and name. Deployment tools
// recognise their objects by such IDs, and on a copy it would name another object.
func isTrackingID(value, kind, namespace, name string) bool {
	// This leaves out sentences, links, and paths such as Vault's secret/garden/db.
	if strings.ContainsFunc(value, unicode.IsSpace) || strings.Contains(value, "://") || !strings.ContainsAny(value, ":_;") {
		return false
	}
	parts := strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune("/:_;", r) })
	return slices.Contains(parts, namespace) && slices.Contains(parts, name) &&
		slices.ContainsFunc(parts, func(part string) bool { return strings.EqualFold(part, kind) })
}

// holdsManifest says whether a value has a Kubernetes object in it, as JSON or YAML, plain or in base64.
// Compressed data counts without being unpacked, since a team could make unpacking cost any amount.
func holdsManifest(value string) bool {
	const gzip, zip = "\x1f\x8b\x08", "PK\x03\x04"
	// An error leaves the part that could be decoded, which is enough for a value that was cut short.
	decoded, _ := base64.StdEncoding.DecodeString(value)
	text := string(decoded)
	return strings.HasPrefix(text, gzip) || strings.HasPrefix(text, zip) || hasManifestFields(text) || hasManifestFields(value)
}

// hasManifestFields looks for the fields that make a manifest. It does not parse the text, so it takes linear time,
// and also finds a manifest that is quoted inside another document. A mere reference to an object has a kind and no body.
func hasManifestFields(text string) bool {
	const quoting = "\\\"' \t\r"
	var kind, metadata, body bool
	text = strings.ReplaceAll(text, `\n`, "\n")
	for before, after, found := strings.Cut(text, ":"); found; before, after, found = strings.Cut(after, ":") {
		before = strings.TrimRight(before, quoting)
		value := strings.TrimLeft(after, quoting)
		if value == "" {
			break
		}
		opensMap := value[0] == '{' || value[0] == '\n'
		switch before[len(strings.TrimRightFunc(before, unicode.IsLetter)):] {
		case "kind":
			kind = kind || ('A' <= value[0] && value[0] <= 'Z')
		case "metadata":
			metadata = metadata || opensMap
		case "data", "stringData", "binaryData", "spec":
			body = body || opensMap
		}
	}
	return (kind && metadata) || (body && (kind || metadata))
}
