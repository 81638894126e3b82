package join

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/internal/cli/argument"
	"github.com/allotment-dev/allotment/pkg/internal/cli/memberaccount"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/client/kubeconfig"
)

func (o *options) request(s *session.Session, name string) (r request, err error) {
	r = request{Name: name, Server: strings.TrimSpace(o.server), Settings: s.Hub.Rules, DryRun: bool(o.dryRun), Timeout: o.timeout, TokenTTL: o.tokenTTL}
	if len(validation.IsDNS1123Label(name)) > 0 {
		return r, fmt.Errorf("%q cannot be a member's name; use at most 63 lower-case letters, digits or '-'", name)
	}
	if err := argument.CheckTimeout(o.timeout); err != nil {
		return r, err
	}
	if ttl := r.TokenTTL; ttl != nil && *ttl != 0 && (*ttl < kubeconfig.MinTokenTTL || *ttl > kubeconfig.MaxTokenTTL) {
		return r, fmt.Errorf("--token-ttl %s is not a lifetime that Kubernetes grants; give one from 10m to 136 years, or 0 for a permanent token", ttl)
	}
	if address, err := url.Parse(r.Server); r.Server != "" && (err != nil || address.Scheme != "https" || address.Host == "") {
		return r, fmt.Errorf("--member-server %q is no https address, such as https://10.0.3.1:6443", r.Server)
	}
	pairs := slices.DeleteFunc(o.labels, func(pair string) bool { return strings.TrimSpace(pair) == "" })
	if r.Labels, err = labels.ConvertSelectorToLabelsMap(strings.Join(pairs, ",")); err != nil {
		return r, fmt.Errorf("--labels takes key=value pairs, separated by commas: %w", err)
	}
	for _, kind := range s.Hub.SharedKinds() {
		r.Kinds = append(r.Kinds, kind.ID)
	}
	o.member.Path = cmp.Or(o.member.Path, s.Hub.Kubeconfig.Path)
	if r.Address, err = o.member.Address(); err != nil {
		return r, fmt.Errorf("no usable kubeconfig for the member: %w", err)
	}
	if r.Address.InsecureSkipTLSVerify {
		s.Note("warning: the member's context has insecure-skip-tls-verify, so the hub will not check whom it sends copies to")
	}
	if r.Member, err = o.member.Client(client.Options{}); err != nil {
		return r, fmt.Errorf("no usable kubeconfig for the member: %w", err)
	}
	r.Hub, err = s.Hub.Kubeconfig.Client(client.Options{Scheme: kube.Scheme})
	return r, err
}

// bindableInHub returns the ClusterRoles that the chart lets the controller bind. Without the chart, it returns the
// chart's default.
func bindableInHub(ctx context.Context, s *session.Session) (names []string, err error) {
	role, err := s.Hub.ClusterRoles().Get(ctx, "", "allotment")
	if apierrors.IsNotFound(err) {
		return memberaccount.DefaultBindable, nil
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
