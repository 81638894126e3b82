package cli_test

import (
	"fmt"
	"net/http"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestEveryCommandThatChangesThingsHasARow(t *testing.T) {
	t.Parallel()
	var commands []string
	for line := range strings.Lines(harness.AllotmentOffline(t, "__complete", "").OK()) {
		if name, _, described := strings.Cut(line, "\t"); described {
			commands = append(commands, name)
		}
	}
	known := slices.Clone(commandsWithoutARow)
	for _, c := range writingCommands {
		known = append(known, strings.Fields(c.command)[0])
	}
	slices.Sort(commands)
	known = slices.Compact(slices.Sorted(slices.Values(known)))
	if !slices.Equal(commands, known) {
		t.Errorf("the commands are %v, but writingCommands and commandsWithoutARow have %v", commands, known)
	}
}

// Each command is tried as a dry run and run to its end. It is then killed after each of its writes in turn, and a second run must
// finish the job. The rows run one after another, so that they can all use the same control plane.
func TestInterruptedCommandsFinishOnASecondRunAndDryRunsAreAccurate(t *testing.T) {
	t.Parallel()
	for _, c := range writingCommands {
		t.Run(c.name, func(t *testing.T) {
			g := newGarden(t)
			intern := userRefusedByAPolicy(g)
			var writes harness.Requests
			c.try(g, 0, func(s trial, args []string) {
				judged := assertDryRunIsHonest(s, intern, args)
				writes = writesOf(g, func(c *harness.Cluster) { c.AllotmentWithRaceDetector(args...).OK() })
				for _, write := range writes {
					if len(judged.Matching(matchOf(write))) == 0 {
						t.Errorf("the dry run did not ask the server about %s", write)
					}
				}
			})
			if len(writes) == 0 {
				t.Fatal("the command wrote nothing")
			}
			for n := 1; n <= len(writes); n++ {
				c.try(g, n, func(_ trial, args []string) {
					killAfter(g, n, args)
					if again := g.Allotment(args...); again.ExitCode != 0 && c.alreadyDone != "" {
						again.Fails(c.alreadyDone)
					} else {
						again.OK()
					}
				})
			}
			// Other stories show that the controller settles after these commands.
			g.Stop()
		})
	}
}

// try arranges a new trial for the command, lets run carry the command out, and checks the end state.
func (c writingCommand) try(g *harness.Garden, killedAfter int, run func(s trial, args []string)) {
	g.T.Helper()
	s := trial{g, fmt.Sprintf("n%02dx", killedAfter)}
	c.arrange(s)
	if c.stallController {
		defer g.Proxy.Stall(harness.Match{Verb: harness.Write}).Lift()
	}
	if c.beforeCommand != nil {
		c.beforeCommand(s)
	}
	run(s, strings.Fields(s.withID(c.command)))
	s.awaitState(fmt.Sprintf("after a kill at write %d (0 is none)", killedAfter), c.want)
}

// killAfter runs a command, lets its first n writes take effect and no other, and ends it with SIGKILL.
func killAfter(g *harness.Garden, n int, args []string) {
	g.T.Helper()
	proxy, writes, dead := harness.NewProxy(g.T, g.Config), harness.Match{Verb: harness.Write}, make(chan struct{})
	defer close(dead)
	var arrived atomic.Int64
	proxy.Before(writes, func(harness.Request) {
		if arrived.Add(1) > int64(n) {
			<-dead
			panic(http.ErrAbortHandler)
		}
	})
	cmd := exec.Command(harness.CommandBinary(g.T), args...)
	cmd.Env = g.Through(proxy.Config).Env()
	process, err := controlplane.StartProcess(cmd, filepath.Join(g.T.TempDir(), "killed.log"))
	g.Must(err)
	defer process.Kill()
	g.AwaitTrue(fmt.Sprintf("write %d", n), func() bool {
		select {
		case <-process.Exited():
			return true // The command needed fewer writes this time, since the controller did a part of the work.
		default:
			return len(slices.DeleteFunc(proxy.Requests(writes), func(r harness.Request) bool { return r.Status == 0 })) == n
		}
	})
}

// assertDryRunIsHonest checks that a dry run changes nothing, and that the command fails if the server refuses any of its dry-run
// requests. It returns those requests.
func assertDryRunIsHonest(s trial, intern *harness.Cluster, args []string) harness.Requests {
	s.T.Helper()
	dry, before := append(slices.Clone(args), "--dry-run"), s.state()
	proxy := harness.NewProxy(s.T, s.Config)
	user := s.Through(proxy.Config)
	user.Allotment(dry...).OK()
	judged := slices.DeleteFunc(proxy.Requests(harness.Match{}), func(r harness.Request) bool { return !r.Query.Has("dryRun") })
	for _, request := range judged {
		refusal := proxy.Fail(matchOf(request), http.StatusUnprocessableEntity)
		user.Allotment(dry...).Fails("refused by the test")
		refusal.Lift()
	}
	intern.Allotment(dry...).Fails(internsMayNotWrite)
	intern.Allotment(args...).Fails(internsMayNotWrite)
	if writes, after := proxy.Requests(harness.Match{Verb: harness.Write}), s.state(); len(writes) > 0 || !slices.Equal(before, after) {
		s.T.Errorf("a dry run has changed\n%q to\n%q, with:\n%s", before, after, writes)
	}
	return judged
}

func matchOf(r harness.Request) harness.Match {
	return harness.Match{Verb: r.Verb, Resource: r.Resource, Namespace: r.Namespace, Name: r.Name}
}

const internsMayNotWrite = "interns may not write"

// userRefusedByAPolicy returns a user who has every right, but whose writes an admission policy refuses.
func userRefusedByAPolicy(g *harness.Garden) *harness.Cluster {
	g.T.Helper()
	g.Apply(`
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: interns}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: ["*"], apiVersions: ["*"], resources: ["*"], operations: [CREATE, UPDATE, DELETE]}]
  validations: [{expression: "request.userInfo.username != 'intern'", message: ` + internsMayNotWrite + `}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: interns}
spec: {policyName: interns, validationActions: [Deny]}`).OK()
	g.Create(harness.ClusterRoleBinding("intern", "cluster-admin"))
	intern := g.As("intern")
	g.AwaitTrue("the guard", func() bool {
		return strings.Contains(intern.Kubectl("create", "namespace", "probe", "--dry-run=server").Stderr, internsMayNotWrite)
	})
	return intern
}
