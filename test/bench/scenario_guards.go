package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/allotment-dev/allotment/hack/controlplane"
)

const (
	guarded = "guards on"
	// guardedUser may edit Secrets, but not override the guards.
	guardedUser = "editor"
)

// setGuards installs or removes the chart's admission policies, and waits until that has taken effect.
func (r *run) setGuards(ctx context.Context, on bool) error {
	rendered, err := renderGuards(ctx, r.hub.Bin)
	if err != nil {
		return err
	}
	for decoder := yaml.NewYAMLToJSONDecoder(bytes.NewReader(rendered)); ; {
		var object unstructured.Unstructured
		if err = decoder.Decode(&object.Object); errors.Is(err, io.EOF) {
			break
		}
		switch {
		case err != nil || len(object.Object) == 0:
		case on:
			err = r.hub.Client.Create(ctx, &object)
		default:
			err = r.hub.Client.Delete(ctx, &object)
		}
		if err != nil {
			return err
		}
	}
	r.condition = ""
	if on {
		r.condition = guarded
	}
	if err := r.awaitGuards(ctx, on); err != nil {
		return err
	}
	return r.prepareForPhase(ctx)
}

func (r *run) awaitGuards(ctx context.Context, on bool) error {
	config, err := r.hub.User(guardedUser)
	if err != nil {
		return err
	}
	user, err := protobufClient(config, false)
	if err != nil {
		return err
	}
	edit := []byte(`{"stringData":{"edited":"yes"}}`)
	return r.poll(ctx, func() error {
		copies := user.Secrets(namespaceOf(tenantName(0)))
		_, err := copies.Patch(ctx, r.sources[0].name(), types.MergePatchType, edit, metav1.PatchOptions{DryRun: []string{metav1.DryRunAll}})
		switch {
		case on && err == nil:
			return errors.New("the guards do not refuse an edit of a copy")
		case on && strings.Contains(err.Error(), "ValidatingAdmissionPolicy"):
			return nil
		default:
			return err
		}
	})
}

func renderGuards(ctx context.Context, bin string) ([]byte, error) {
	root, err := controlplane.Root()
	if err != nil {
		return nil, err
	}
	helm, err := exec.LookPath("helm")
	if err != nil {
		helm, err = exec.LookPath(filepath.Join(bin, "helm"))
	}
	if err != nil {
		if bin, err = controlplane.Conda(ctx, "kubernetes-helm=4"); err != nil {
			return nil, fmt.Errorf("the guards need helm on PATH: %w", err)
		}
		helm = filepath.Join(bin, "helm")
	}
	cmd := exec.CommandContext(ctx, helm, "template", accountName, filepath.Join(root, "charts", "allotment"), "--namespace="+accountNamespace,
		"--show-only=templates/guards/*.yaml")
	cmd.Stderr = os.Stderr
	return cmd.Output()
}
