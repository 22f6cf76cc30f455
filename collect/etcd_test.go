package collect

import (
	"slices"
	"strings"
	"testing"
)

func TestEndpointsComeFromTheMemberList(t *testing.T) {
	const list = `{"members": [{"clientURLs": ["https://192.0.2.10:2379", "unixs://192.0.2.10:0"]}, {"peerURLs": ["https://192.0.2.12:2380"]},
		{"clientURLs": ["https://192.0.2.11:2379"]}]}`
	if got := clientURLs([]byte(list)); !slices.Equal(got, []string{"https://192.0.2.10:2379", "https://192.0.2.11:2379"}) {
		t.Errorf("got %q", got)
	}
}

func TestKeysAreCountedWithoutTheirNames(t *testing.T) {
	got, err := countKeys(strings.NewReader("/kubernetes.io/pods/a/b\n\n/kubernetes.io/pods/a/c\n\n/openshift.io/oauth/accesstokens/name\n"))
	if string(got) != `{"oauth":"1","pods":"2"}`+"\n" || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}
