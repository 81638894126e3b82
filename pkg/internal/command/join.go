package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/command/join"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

type joinOptions struct {
	member           connection
	server           string
	labels, bindable []string
	dryRun           dryRun
	output           format
	timeout          time.Duration
}

func newJoin() *cobra.Command {
	cmd := &cobra.Command{
		Use: "join NAME --member-context CONTEXT", GroupID: changing, Args: takes(1, 1),
		Short: "Make another cluster a member of the hub",
		Long: `In the member, makes the hub's ServiceAccount, its rights, its token and the guards. In the hub, stores a
kubeconfig in the garden and makes the MemberCluster. It then waits until that is Ready.

Run it again after the hub's kinds have changed, or after an upgrade. It does only what is missing, and takes no
right or label away. You need to be an administrator of both clusters.`,
		Example: `  allotment join paris --member-context paris --labels region=eu
  allotment join paris --context hub --member-context paris --member-server https://10.0.3.1:6443`,
	}
	var o joinOptions
	f := cmd.Flags()
	f.StringVar(&o.member.given.CurrentContext, "member-context", "", "The kubeconfig's context for the member")
	f.StringVar(&o.member.kubeconfig, "member-kubeconfig", "", "The kubeconfig for the member, if that is not the hub's")
	f.StringVar(&o.server, "member-server", "", "The member's address as the hub reaches it, if that is not yours; later runs keep it")
	f.StringSliceVar(&o.labels, "labels", nil, "Labels for the MemberCluster, as key=value, for Tenants to select it by")
	f.StringSliceVar(&o.bindable, "bindable-cluster-roles", nil, "The ClusterRoles that spec.access may grant; by default those of the hub's chart, or else admin, edit and view")
	f.DurationVar(&o.timeout, "timeout", time.Minute, "How long to wait for the hub to connect; 0 does not wait")
	o.dryRun.addTo(cmd)
	o.output.addTo(cmd, outputHelp)
	cmd.MarkFlagsOneRequired("member-context", "member-kubeconfig")
	connected(cmd, func(ctx context.Context, s *session, args []string) error {
		request, err := o.request(s, nameOf(args[0], "membercluster", "memberclusters", "membercluster.allotment.dev"))
		if err != nil {
			return err
		}
		if !f.Changed("bindable-cluster-roles") {
			if o.bindable, err = bindableInHub(ctx, s); err != nil {
				return err
			}
		}
		// The chart always grants the rights for budgets in the hub, so a member gets them too.
		request.Rights = memberRights(request.Kinds, o.bindable, s.hub.Rules.RestartWorkloads, true)
		report, err := join.Run(ctx, request)
		if len(report.Steps) == 0 {
			return err
		}
		return errors.Join(err, o.output.print(s.Console, report))
	})
	return cmd
}

func (o *joinOptions) request(s *session, name string) (r join.Request, err error) {
	r = join.Request{Name: name, Server: strings.TrimSpace(o.server), Settings: s.hub.Rules, DryRun: bool(o.dryRun), Timeout: o.timeout}
	if len(validation.IsDNS1123Label(name)) > 0 {
		return r, fmt.Errorf("%q cannot be a member's name; use at most 63 lower-case letters, digits or '-'", name)
	}
	if err := checkTimeout(o.timeout); err != nil {
		return r, err
	}
	if address, err := url.Parse(r.Server); r.Server != "" && (err != nil || address.Scheme != "https" || address.Host == "") {
		return r, fmt.Errorf("--member-server %q is no https address, such as https://10.0.3.1:6443", r.Server)
	}
	pairs := slices.DeleteFunc(o.labels, func(pair string) bool { return strings.TrimSpace(pair) == "" })
	if r.Labels, err = labels.ConvertSelectorToLabelsMap(strings.Join(pairs, ",")); err != nil {
		return r, fmt.Errorf("--labels takes key=value pairs, separated by commas: %w", err)
	}
	for _, kind := range s.hub.SharedKinds() {
		r.Kinds = append(r.Kinds, kind.ID)
	}
	o.member.kubeconfig = cmp.Or(o.member.kubeconfig, s.kubeconfig)
	if r.Address, err = o.member.address(); err != nil {
		return r, fmt.Errorf("no usable kubeconfig for the member: %w", err)
	}
	if r.Address.InsecureSkipTLSVerify {
		s.Note("warning: the member's context has insecure-skip-tls-verify, so the hub will not check whom it sends copies to")
	}
	if r.Member, err = o.member.client(client.Options{}); err != nil {
		return r, fmt.Errorf("no usable kubeconfig for the member: %w", err)
	}
	r.Hub, err = s.client(client.Options{Scheme: kube.Scheme})
	return r, err
}

func (c *connection) client(options client.Options) (client.Client, error) {
	config, err := c.restConfig()
	if err != nil {
		return nil, err
	}
	config.Timeout = 30 * time.Second
	return client.New(config, options)
}

// address returns the context's cluster, with its certificate authority embedded.
func (c *connection) address() (*clientcmdapi.Cluster, error) {
	config, err := c.loader().RawConfig()
	if err != nil {
		return nil, err
	}
	name := cmp.Or(c.given.CurrentContext, config.CurrentContext)
	chosen := config.Contexts[name]
	if chosen == nil || config.Clusters[chosen.Cluster] == nil {
		return nil, fmt.Errorf("there is no context %q with a cluster%s", name, text.Suggest(name, slices.Sorted(maps.Keys(config.Contexts))))
	}
	only := clientcmdapi.Config{Clusters: map[string]*clientcmdapi.Cluster{name: config.Clusters[chosen.Cluster]}}
	err = clientcmdapi.FlattenConfig(&only)
	return only.Clusters[name], err
}

// bindableInHub returns the ClusterRoles that the chart lets the controller bind. Without the chart, it returns its default.
func bindableInHub(ctx context.Context, s *session) (names []string, err error) {
	role, err := s.hub.ClusterRoles().Get(ctx, "", "allotment")
	if apierrors.IsNotFound(err) {
		return defaultBindable, nil
	} else if err != nil {
		return nil, fmt.Errorf("cannot tell which ClusterRoles the hub binds; pass --bindable-cluster-roles: %w", err)
	}
	for _, rule := range role.Rules {
		if slices.Contains(rule.APIGroups, rbacv1.GroupName) && slices.Contains(rule.Resources, "clusterroles") && slices.Contains(rule.Verbs, "bind") {
			names = append(names, rule.ResourceNames...)
		}
	}
	return names, nil
}
