// Command allotment is the controller and its command line.
package main

import (
	"os"

	"github.com/allotment-dev/allotment/pkg/cli"
)

func main() { os.Exit(cli.Main()) }
