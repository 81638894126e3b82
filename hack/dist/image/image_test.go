package main

import (
	"archive/tar"
	"bytes"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
)

const version = "v1.2.3"

func TestImageIsWhatTheDockerfileDescribes(t *testing.T) {
	o := someOptions(t)
	must(t, write(o))
	tag, err := name.NewTag(o.repository + ":" + version)
	must(t, err)
	image, err := tarball.ImageFromPath(o.out, &tag)
	must(t, err)
	config, err := image.ConfigFile()
	must(t, err)

	want, copied := lastStage(t)
	want.Env, want.WorkingDir = config.Config.Env, "/"
	if !reflect.DeepEqual(config.Config, want) || config.Platform().String() != "linux/arm64" {
		t.Errorf("the image for %s has\n%+v, and the Dockerfile\n%+v", config.Platform(), config.Config, want)
	}
	files := filesOf(t, image)
	if got := slices.Sorted(maps.Keys(files)); !slices.Equal(got, copied) {
		t.Errorf("the image has %v, and the Dockerfile copies %v", got, copied)
	}
	if program := files["/allotment"]; string(program.content) != "program" || program.mode != 0o755 {
		t.Errorf("the program is %q, with the mode %o", program.content, program.mode)
	}
	if roots := files["/etc/ssl/certs/ca-certificates.crt"]; !x509.NewCertPool().AppendCertsFromPEM(roots.content) || roots.mode != 0o644 {
		t.Errorf("the CA roots, with the mode %o, are of no use", roots.mode)
	}
}

func TestSameInputGivesTheSameArchive(t *testing.T) {
	var archives [2][]byte
	for i := range archives {
		o := someOptions(t)
		must(t, write(o))
		var err error
		archives[i], err = os.ReadFile(o.out)
		must(t, err)
	}
	if !bytes.Equal(archives[0], archives[1]) {
		t.Error("two archives differ")
	}
}

func TestOwnRootsMustAllBeCertificates(t *testing.T) {
	first, _ := pem.Decode(mozillaRoots())
	one, key := encode(first.Bytes), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: []byte("key")})
	if got, err := caRoots(fileWith(t, slices.Concat([]byte("# Ours\n"), one))); err != nil || !bytes.Equal(got, one) {
		t.Errorf("one certificate gave %q, %v", got, err)
	}
	for want, text := range map[string][]byte{"has no certificate": []byte("text"), "PRIVATE KEY block": slices.Concat(one, key)} {
		if _, err := caRoots(fileWith(t, text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want an error with %q, got %v", want, err)
		}
	}
}

// lastStage returns the settings of the Dockerfile's image, and the sorted paths of its files.
func lastStage(t *testing.T) (config v1.Config, files []string) {
	t.Helper()
	text, err := os.ReadFile("../../../Dockerfile")
	must(t, err)
	_, stage, _ := strings.Cut(string(text), "FROM scratch\n")
	config.Labels = map[string]string{}
	for line := range strings.Lines(strings.ReplaceAll(stage, "$VERSION", version)) {
		switch instruction, rest, _ := strings.Cut(strings.TrimSpace(line), " "); instruction {
		case "", "#", "ARG":
		case "LABEL":
			for label := range strings.FieldsSeq(rest) {
				key, value, _ := strings.Cut(label, "=")
				config.Labels[key] = value
			}
		case "COPY":
			files = append(files, rest[strings.LastIndex(rest, " ")+1:])
		case "USER":
			config.User = rest
		case "ENTRYPOINT":
			must(t, json.Unmarshal([]byte(rest), &config.Entrypoint))
		case "CMD":
			must(t, json.Unmarshal([]byte(rest), &config.Cmd))
		default:
			t.Errorf("the Dockerfile has %s; teach it to assemble and to this test", instruction)
		}
	}
	slices.Sort(files)
	return config, files
}

type file struct {
	mode    int64
	content []byte
}

func filesOf(t *testing.T, image v1.Image) map[string]file {
	t.Helper()
	flat := mutate.Extract(image)
	defer flat.Close()
	files := map[string]file{}
	for archive := tar.NewReader(flat); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return files
		}
		must(t, err)
		if header.Typeflag == tar.TypeReg {
			content, err := io.ReadAll(archive)
			must(t, err)
			files["/"+header.Name] = file{header.Mode, content}
		}
	}
}

func someOptions(t *testing.T) options {
	t.Helper()
	return options{program: fileWith(t, []byte("program")), arch: "arm64", repository: "allotment", version: version, out: filepath.Join(t.TempDir(), "image.tar")}
}

func fileWith(t *testing.T, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(path, content, 0o600))
	return path
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
