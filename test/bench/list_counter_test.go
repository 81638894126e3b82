package main

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/scheme"
	coreclient "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
)

func TestListCounterTellsListsFromPagesAndSeesAnObjectTwice(t *testing.T) {
	for _, mediaType := range []string{runtime.ContentTypeJSON, runtime.ContentTypeProtobuf} {
		format, _ := runtime.SerializerInfoForMediaType(scheme.Codecs.SupportedMediaTypes(), mediaType)
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
			page := &corev1.SecretList{Items: []corev1.Secret{*newSecret(garden, "page-"+request.URL.Query().Get("continue"), []byte("value"))}}
			w.Header().Set("Content-Type", mediaType)
			_ = scheme.Codecs.EncoderForVersion(format.Serializer, corev1.SchemeGroupVersion).Encode(page, w) // The client would notice.
		}))
		t.Cleanup(server.Close)
		counter, err := startListCounter(&rest.Config{Host: server.URL})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(counter.Close)

		core := coreclient.NewForConfigOrDie(counter.config())
		for _, request := range []struct{ namespace, token string }{{"", ""}, {"", "2"}, {"", "3"}, {garden, ""}} {
			if page, err := core.Secrets(request.namespace).List(t.Context(), metav1.ListOptions{Continue: request.token}); err != nil || len(page.Items) != 1 {
				t.Fatalf("%s: the proxy has passed on %v, %v", mediaType, page, err)
			}
		}
		want := []sample{{Phase: countLists, Condition: "secrets", Lists: 2, Requests: 4, Objects: 3, MostListed: 2}}
		if diff := cmp.Diff(want, counter.samples()); diff != "" {
			t.Errorf("%s (-want +got):\n%s", mediaType, diff)
		}
	}
}
