package kubelet

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"k8s.io/client-go/rest"

	"github.com/bundlelint/bundlelint/collect/internal/kubeapi"
	"github.com/bundlelint/bundlelint/collect/internal/podlog"
	"github.com/bundlelint/bundlelint/collect/internal/sink"
	"github.com/bundlelint/bundlelint/internal/layout"
)

// A rotating kubelet rotates the log as soon as some of it has been read.
type rotating struct{ files map[string]string }

const rotatedName = "0.log.20240501-100000"

func (k rotating) RoundTrip(r *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	switch name := path.Base(r.URL.Path); name {
	case "another":
		time.Sleep(time.Second)
	case "c":
		for file := range k.files {
			fmt.Fprintf(w, "<a href=%q>", file)
		}
	case "0.log", rotatedName:
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader(k.files[name]))
		if k.files[rotatedName] == "" {
			k.files[rotatedName], k.files[name] = k.files[name], "2024-05-01T10:00:00.000000001Z stdout F new\n"
		}
	default:
		fmt.Fprint(w, `{"versions": ["v1"]}`)
	}
	return w.Result(), nil
}

func TestALogThatIsRotatedBetweenItsPartsLosesNoLine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir, old := t.TempDir(), strings.Repeat("2024-05-01T09:00:00.000000001Z stdout F old\n", 5000)
		api, err := kubeapi.Connect(t.Context(), &rest.Config{Host: "http://localhost", Transport: rotating{map[string]string{"0.log": old}}}, time.Minute)
		if err != nil {
			t.Fatal(err)
		}
		// Only behind other long logs is one read in two parts.
		for range 100 {
			go func() { _, _ = api.Bytes(t.Context(), kubeapi.Request{Lane: kubeapi.Streams, Path: "/another"}) }()
		}
		synctest.Wait()
		s, err := sink.Open(sink.Options{Dir: dir})
		if err != nil {
			t.Fatal(err)
		}
		logs := podlog.Seek(s, "n", podlog.Container{Namespace: "ns", Pod: "p", UID: "uid", Name: "c", Running: true})
		(&Node{API: api, Source: layout.SourceAPI, Name: "n", Patience: time.Minute}).Logs(t.Context(), logs)
		logs.Close()
		time.Sleep(time.Minute) // for the others
		var m layout.Manifest
		if err := s.Close(&m); err != nil || !m.Complete {
			t.Fatal(err, m.Items)
		}
		for file, want := range map[string]string{
			layout.ContainerLogPath("ns", "p", "c", layout.CurrentLogFile): "2024-05-01T10:00:00.000000001Z new\n",
			layout.RotatedLogPath("ns", "p", "c", rotatedName):             old,
		} {
			if got, err := os.ReadFile(filepath.Join(dir, file)); string(got) != want {
				t.Errorf("%s has %d bytes, want %d: %v", file, len(got), len(want), err)
			}
		}
	})
}
