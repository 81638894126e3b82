package main

import (
	"archive/tar"
	"bytes"
	"io"
	"path"
	"strings"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
)

// assemble builds the same image as the Dockerfile's last stage. It records no time, so the same input gives the same
// image.
func assemble(program, roots []byte, arch, version string) (v1.Image, error) {
	image, err := mutate.ConfigFile(empty.Image, &v1.ConfigFile{
		OS: "linux", Architecture: arch, RootFS: v1.RootFS{Type: "layers"},
		Config: v1.Config{
			User: "65532:65532", Entrypoint: []string{"/allotment"}, Cmd: []string{"run"},
			Labels: map[string]string{"org.opencontainers.image.title": "allotment", "org.opencontainers.image.version": version},
			// Docker gives these two to every image that does not set them.
			Env: []string{"PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"}, WorkingDir: "/",
		},
	})
	if err != nil {
		return nil, err
	}
	rootsLayer, err := layerOf("etc/ssl/certs/ca-certificates.crt", 0o644, roots)
	if err != nil {
		return nil, err
	}
	programLayer, err := layerOf("allotment", 0o755, program)
	if err != nil {
		return nil, err
	}
	return mutate.AppendLayers(image, rootsLayer, programLayer)
}

// layerOf returns a layer with one file and the folders above it, all owned by root.
func layerOf(file string, mode int64, content []byte) (v1.Layer, error) {
	var archive bytes.Buffer
	w := tar.NewWriter(&archive)
	parts := strings.Split(file, "/")
	for depth := 1; depth < len(parts); depth++ {
		if err := w.WriteHeader(&tar.Header{Typeflag: tar.TypeDir, Name: path.Join(parts[:depth]...) + "/", Mode: 0o755}); err != nil {
			return nil, err
		}
	}
	if err := w.WriteHeader(&tar.Header{Name: file, Mode: mode, Size: int64(len(content))}); err != nil {
		return nil, err
	}
	if _, err := w.Write(content); err != nil {
		return nil, err
	}
	if err := w.Close(); err != nil {
		return nil, err
	}
	return tarball.LayerFromOpener(func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(archive.Bytes())), nil }, tarball.WithCompressedCaching)
}
