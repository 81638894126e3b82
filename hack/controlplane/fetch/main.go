// Fetch prints the folder with the control plane's programs, or with the
// conda-forge packages named as arguments, after fetching them if it must.
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/allotment-dev/allotment/hack/controlplane"
)

func main() {
	dir, err := fetch(context.Background(), os.Args[1:])
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	fmt.Println(dir)
}

func fetch(ctx context.Context, packages []string) (string, error) {
	if len(packages) > 0 {
		return controlplane.Conda(ctx, packages...)
	}
	return controlplane.Programs(ctx)
}
