// Image wraps the controller in a container image, and writes that as `docker save` would. It needs no
// container engine. hack/dist is a module of its own, so that its libraries stay out of the program.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
)

type options struct {
	program, arch, repository, version, roots, out string
}

func main() {
	var o options
	flag.StringVar(&o.program, "program", "", "The static program, built for Linux")
	flag.StringVar(&o.arch, "arch", "", "The program's GOARCH")
	flag.StringVar(&o.repository, "repository", "", "The image's name, without a tag")
	flag.StringVar(&o.version, "version", "", "The version, which is also the tag")
	flag.StringVar(&o.roots, "roots", "", "A PEM file of CA roots, in place of Mozilla's")
	flag.StringVar(&o.out, "out", "", "The archive to write")
	flag.Parse()
	if err := write(o); err != nil {
		fmt.Fprintln(os.Stderr, "image:", err)
		os.Exit(1)
	}
}

func write(o options) error {
	if o.program == "" || o.arch == "" || o.repository == "" || o.version == "" || o.out == "" {
		return errors.New("give -program, -arch, -repository, -version and -out")
	}
	tag, err := name.NewTag(o.repository + ":" + o.version)
	if err != nil {
		return err
	}
	program, err := os.ReadFile(o.program)
	if err != nil {
		return err
	}
	roots, err := caRoots(o.roots)
	if err != nil {
		return err
	}
	image, err := assemble(program, roots, o.arch, o.version)
	if err != nil {
		return err
	}
	return tarball.WriteToFile(o.out, tag, image)
}
