package kube

import (
	"bytes"
	"errors"
	"io"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer/streaming"
	"k8s.io/apimachinery/pkg/watch"
	restwatch "k8s.io/client-go/rest/watch"
)

var libraryProtobuf, _ = runtime.SerializerInfoForMediaType(codecs.SupportedMediaTypes(), runtime.ContentTypeProtobuf)

func libraryEncoder() runtime.Encoder {
	return codecs.EncoderForVersion(libraryProtobuf.Serializer, corev1.SchemeGroupVersion)
}

func secretOf(size int) *corev1.Secret {
	return &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: "garden", Name: "registry", GenerateName: "r", UID: "u", ResourceVersion: "42"},
		Data:       map[string][]byte{"key": bytes.Repeat([]byte(strconv.Itoa(size)), size)[:size]},
	}
}

func libraryStream(tb testing.TB, events ...watch.Event) *bytes.Buffer {
	tb.Helper()
	stream, frames := &bytes.Buffer{}, libraryProtobuf.StreamSerializer
	encoder := restwatch.NewEncoder(streaming.NewEncoder(frames.NewFrameWriter(stream), frames.Serializer), libraryEncoder())
	for _, event := range events {
		if err := encoder.Encode(&event); err != nil {
			tb.Fatal(err)
		}
	}
	return stream
}

func TestProtobufIsByteForByteTheLibrarys(t *testing.T) {
	for _, size := range []int{1, 100, 4 << 10, 1 << 20} {
		want, err := runtime.Encode(libraryEncoder(), secretOf(size))
		if err != nil {
			t.Fatal(err)
		}
		got, err := protobufFormat{}.encode(corev1.SchemeGroupVersion.WithKind("Secret"), secretOf(size))
		if err != nil || !bytes.Equal(got, want) {
			t.Errorf("a Secret of %d bytes is encoded differently (error: %v)", size, err)
		}
	}
}

func TestDecodedEventsOutliveTheirBuffer(t *testing.T) {
	want := []watch.Event{{Type: watch.Added, Object: secretOf(5000)}, {Type: watch.Modified, Object: secretOf(70)}, {Type: watch.Deleted, Object: secretOf(900)}}
	var got []watch.Event
	format := protobufFormat{}
	for next := format.events(libraryStream(t, want...)); ; {
		what, object, err := next()
		if errors.Is(err, io.EOF) {
			break
		}
		secret := &corev1.Secret{}
		if err != nil || format.decode(object, secret) != nil {
			t.Fatalf("event %d cannot be read: %v", len(got), err)
		}
		if id, ok := format.peek(object); !ok || id != IdentityOf(secret) {
			t.Errorf("peek gives %v for %v", id, IdentityOf(secret))
		}
		got = append(got, watch.Event{Type: what, Object: secret})
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// A member's API server is somebody else's, so its replies may be anything.
func FuzzProtobufEvents(f *testing.F) {
	whole := libraryStream(f, watch.Event{Type: watch.Added, Object: secretOf(10)}).Bytes()
	for i := range whole {
		f.Add(whole[:i+1])
		f.Add(append(append(bytes.Clone(whole[:i]), 0xff), whole[i+1:]...))
	}
	f.Fuzz(func(t *testing.T, stream []byte) {
		format := protobufFormat{}
		_, object, err := format.events(bytes.NewReader(stream))()
		if len(object) > len(stream) || (err != nil && object != nil) {
			t.Errorf("a stream of %d bytes gave an object of %d, and the error %v", len(stream), len(object), err)
		}
		format.peek(object)
		_ = format.decode(object, &corev1.Secret{})
	})
}
