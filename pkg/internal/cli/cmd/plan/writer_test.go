package plan

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/internal/cli/input"
)

const roleLabel = "allotment.dev/role"

func readWriter(t *testing.T, kind *writerKind, spec string) (secretWriter, error) {
	t.Helper()
	manifest := fmt.Sprintf("{apiVersion: %s/v1, kind: %s, metadata: {name: db, labels: {own: label}}, spec: {%s}}", kind.Group, kind.GroupKind.Kind, spec)
	files, err := input.Read([]string{"-"}, false, strings.NewReader(manifest))
	if err != nil {
		t.Fatal(err)
	}
	return kind.read(files.Manifests[0].Unstructured)
}

// writtenSecret returns a Secret whose keys and labels the manager has set, all with the value "live". Somebody else has
// set the key and the label "theirs".
func writtenSecret(kind *writerKind, manager string, keys, labels []string) *corev1.Secret {
	secret := &corev1.Secret{Type: corev1.SecretTypeOpaque, Data: map[string][]byte{}, ObjectMeta: metav1.ObjectMeta{Name: "db", Labels: map[string]string{}}}
	add := func(manager string, keys, labels []string) {
		var data, marks []string
		for _, key := range keys {
			secret.Data[key], data = []byte("live"), append(data, fmt.Sprintf(`"f:%s": {}`, key))
		}
		for _, key := range labels {
			secret.Labels[key], marks = "live", append(marks, fmt.Sprintf(`"f:%s": {}`, key))
		}
		fields := fmt.Sprintf(`{"f:data": {%s}, "f:metadata": {"f:labels": {%s}}}`, strings.Join(data, ","), strings.Join(marks, ","))
		secret.ManagedFields = append(secret.ManagedFields, metav1.ManagedFieldsEntry{Manager: manager, FieldsV1: metav1.NewFieldsV1(fields)})
	}
	add(manager, keys, append(labels, kind.Label))
	add("somebody", []string{"theirs"}, []string{"theirs"})
	return secret
}

// writeCase is an edit of a secretWriter's spec. An empty old stands for no live object.
type writeCase struct {
	old, next string
	// keys and labels are what the writer has set on the live Secret. Without keys there is no Secret.
	keys, labels string
	edit         func(live *corev1.Secret)
	// want is the keys afterwards: a placeholder has "?" after it, and a value that is not the live one has "=VALUE".
	want string
	// wantLabels leaves out the controller's own label. It is checked only if it is set.
	wantLabels string
	// says is part of what is unknown, or of why the Secret is not written. If it is empty, nothing may be said.
	says string
}

func (c writeCase) run(t *testing.T, kind *writerKind, manager string) {
	t.Helper()
	var old secretWriter
	var live *corev1.Secret
	next, err := readWriter(t, kind, c.next)
	if c.old != "" && err == nil {
		old, err = readWriter(t, kind, c.old)
	}
	if err != nil {
		t.Fatal(err)
	}
	if c.keys != "" {
		live = writtenSecret(kind, manager, strings.Fields(c.keys), strings.Fields(c.labels))
	}
	if c.edit != nil {
		c.edit(live)
	}
	d := newDraft("garden", "db", roleLabel, live, nil)
	said := next.write(d, old)
	if said == "" {
		said = d.whyRefused()
	}
	if said == "" && !d.abandoned {
		c.compare(t, kind, d)
	} else if c.want != "" {
		t.Errorf("the Secret is not written: %s", said)
	}
	if said += strings.Join(d.unknown, "; "); !strings.Contains(said, c.says) || (c.says == "") != (said == "") {
		t.Errorf("it says %q, want %q", said, c.says)
	}
}

func (c writeCase) compare(t *testing.T, kind *writerKind, d *draft) {
	t.Helper()
	var keys, labels []string
	for _, key := range slices.Sorted(maps.Keys(d.Data)) {
		if value := string(d.Data[key]); value == string(placeholder(d.Annotations)) {
			key += "?"
		} else if value != "live" {
			key += "=" + value
		}
		keys = append(keys, key)
	}
	if got := strings.Join(keys, " "); got != c.want || d.guessed != strings.Contains(got, "?") {
		t.Errorf("got the keys %q (guessed: %t), want %q", got, d.guessed, c.want)
	}
	for _, key := range slices.Sorted(maps.Keys(d.Labels)) {
		if key != kind.Label {
			labels = append(labels, key+"="+d.Labels[key])
		}
	}
	if got := strings.Join(labels, " "); c.wantLabels != "" && got != c.wantLabels {
		t.Errorf("got the labels %q, want %q", got, c.wantLabels)
	}
}

func TestSecretOfAnExternalSecret(t *testing.T) {
	const (
		two       = "data: [{secretKey: a, remoteRef: {key: a}}, {secretKey: b, remoteRef: {key: b}}]"
		all       = "dataFrom: [{extract: {key: db}}]"
		generated = "dataFrom: [{sourceRef: {generatorRef: {kind: Password, name: p}}}]"
		values    = "the store was not asked"
	)
	template := func(fields string) string { return ", target: {template: {" + fields + "}}" }
	needsX := template("metadata: {annotations: {allotment.dev/keys: x}}")
	computedRole := template(`metadata: {labels: {allotment.dev/role: "{{ .a }}"}}`)
	labelsFrom := "templateFrom: [{target: Labels, literal: x}], mergePolicy: Merge"
	for name, c := range map[string]writeCase{
		"new, without a template": {next: two, want: "a? b?", wantLabels: "own=label", says: values},
		"a template replaces its own labels, and the keys of others go": {
			old: two, next: two + template("metadata: {labels: {new: label}}"), keys: "a b", labels: "own", want: "a b", wantLabels: "new=label theirs=live",
		},
		"a merge keeps the keys of others": {
			old: two, next: "data: [{secretKey: a, remoteRef: {key: a}}], target: {creationPolicy: Merge}", keys: "a b", want: "a theirs",
		},
		"one read changes":            {old: two, next: strings.Replace(two, "key: b", "key: c", 1), keys: "a b", want: "a b?", says: values},
		"the store changes":           {old: two, next: two + ", secretStoreRef: {name: other}", keys: "a b", want: "a? b?", says: values},
		"the server's defaults":       {old: strings.Replace(two, "key: b", "key: b, decodingStrategy: None", 1), next: two, keys: "a b", want: "a b"},
		"new, over a Secret":          {next: two, keys: "a", want: "a b?", says: values},
		"a literal is known":          {old: two, next: two + template(`data: {port: "5432", url: "{{ .a }}"}`), keys: "a b", want: "port=5432 url?", says: values},
		"a template that merges":      {old: two, next: two + template("mergePolicy: Merge, data: {port: x}"), keys: "a b", want: "a b port=x"},
		"no key is known":             {next: all, want: "unknown?", says: "the keys from dataFrom"},
		"a needed key is expected":    {next: all + needsX, want: "x?", says: "the keys from dataFrom"},
		"unless the keys are known":   {old: all, next: all + needsX, keys: "a", want: "a theirs"},
		"a seed is expected":          {next: all + template("type: allotment.dev/seeded"), want: "seed? unknown?", says: values},
		"a generator makes new ones":  {old: generated, next: generated + ", refreshInterval: 2h", keys: "a", want: "a? theirs?", says: values},
		"keys from templateFrom":      {old: two, next: two + template("templateFrom: [{literal: x}]"), keys: "a b c", want: "c? theirs?", says: "the keys from templateFrom"},
		"a computed role stays":       {old: two + computedRole, next: two + computedRole, keys: "a b", labels: roleLabel, want: "a b", wantLabels: roleLabel + "=live theirs=live"},
		"a computed role is new":      {next: two + computedRole, says: "labels[allotment.dev/role], which a template computes; and so who gets the Secret"},
		"a label that is not valid":   {next: two + template("metadata: {labels: {a: b c}}"), says: "a label is not valid"},
		"another type":                {old: two, next: two + template("type: other"), keys: "a b", says: "the type of a Secret cannot change"},
		"nothing to merge into":       {next: two + ", target: {creationPolicy: Merge}", says: "does not exist"},
		"an immutable target":         {old: two, next: two + ", target: {immutable: true}", keys: "a b", says: "its target is immutable"},
		"created once":                {old: two, next: two + ", refreshPolicy: CreatedOnce", keys: "a b", says: "never refreshed"},
		"an interval of zero":         {old: two, next: two + `, refreshInterval: "0"`, keys: "a b", says: "never refreshed"},
		"on change, with no interval": {old: two, next: two + ", refreshInterval: 0s, refreshPolicy: OnChange", keys: "a b", want: "a b"},
		"labels from templateFrom stay": {
			old: two + template(labelsFrom+", metadata: {labels: {named: x}}"), next: two + template(labelsFrom), keys: "a b", labels: "named made",
			want: "a b", wantLabels: "made=live theirs=live", says: "the labels from templateFrom",
		},
		"an immutable Secret keeps its values": {
			old: all, next: two, keys: "a", edit: func(live *corev1.Secret) { live.Immutable = new(true) }, want: "a theirs", says: "immutable",
		},
	} {
		t.Run(name, func(t *testing.T) { c.run(t, externalSecrets, "externalsecrets.external-secrets.io/db") })
	}
}

func TestSecretOfACertificate(t *testing.T) {
	const (
		plain, issued = "secretName: db, issuerRef: {name: a}", "ca.crt tls.crt tls.key"
		stores        = plain + ", keystores: {pkcs12: {create: true}}"
		values        = "the issuer was not asked"
	)
	for name, c := range map[string]writeCase{
		"new":                {next: plain, want: "tls.crt? tls.key?", says: "whether the issuer gives a ca.crt"},
		"a needed CA":        {next: plain + ", secretTemplate: {annotations: {allotment.dev/keys: ca.crt}}", want: "ca.crt? tls.crt? tls.key?", says: values},
		"new, over a Secret": {next: plain, keys: issued, want: "ca.crt theirs tls.crt tls.key", says: values},
		"a new template": {
			old: plain, next: plain + ", secretTemplate: {labels: {new: label}}", keys: issued, labels: "old",
			want: "ca.crt theirs tls.crt tls.key", wantLabels: "new=label theirs=live",
		},
		"another name":     {old: plain, next: plain + ", dnsNames: [a]", keys: issued, want: "ca.crt theirs tls.crt? tls.key?", says: values},
		"another issuer":   {old: plain, next: "secretName: db, issuerRef: {name: b}", keys: issued, want: "ca.crt? theirs tls.crt? tls.key?", says: "ca.crt"},
		"a format comes":   {old: plain, next: plain + ", additionalOutputFormats: [{type: DER}]", keys: "tls.crt tls.key", want: "key.der? theirs tls.crt tls.key", says: values},
		"a keystore goes":  {old: stores, next: plain, keys: "tls.crt tls.key keystore.p12", want: "theirs tls.crt tls.key"},
		"an immutable one": {old: plain, next: plain + ", isCA: true", keys: issued, edit: func(live *corev1.Secret) { live.Immutable = new(true) }, says: "immutable"},
		"any write salts the keystores anew": {
			old: stores, next: stores + ", secretTemplate: {labels: {a: b}}", keys: issued + " keystore.p12 truststore.p12",
			want: "ca.crt keystore.p12? theirs tls.crt tls.key truststore.p12?", says: values,
		},
	} {
		t.Run(name, func(t *testing.T) { c.run(t, certificates, "cert-manager-certificates-issuing") })
	}
}

func TestMistakeInAWriterIsNamed(t *testing.T) {
	for _, c := range []struct {
		kind       *writerKind
		spec, want string
	}{
		{externalSecrets, "target: {creationPolicy: owner}", `spec.target.creationPolicy is "owner", and must be one of`},
		{externalSecrets, "target: {template: {data: {port: 5432}}}", "spec.target.template.data has a number where a string must be"},
		{externalSecrets, `target: {immutable: "true"}`, "spec.target.immutable must be true or false"},
		{externalSecrets, "data: {secretKey: a}", "spec.data must be a list"},
		{certificates, "secretName: a, secretTemplate: {labels: [a]}", "spec.secretTemplate.labels must be a map"},
		{certificates, "dnsNames: [a]", "it needs spec.secretName"},
	} {
		if _, err := readWriter(t, c.kind, c.spec); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.spec, err, c.want)
		}
	}
}
