package bundle

import (
	"encoding/json"
	"fmt"

	"github.com/bundlelint/bundlelint/lint/bundle/internal/hostparse"
)

var kindAPIRequestCount = Kind{"apiserver.openshift.io", "APIRequestCount"}

// addAPIUsage turns the Insights Operator's summary of APIRequestCounts back into such objects, which lack the callers.
func (l *loader) addAPIUsage(f file, data []byte) {
	type usage struct {
		Resource  string `json:"resource"`
		RemovedIn string `json:"removed_in_release"`
		Requests  int    `json:"total_request_count"`
	}
	err := hostparse.EachElement(data, func(u usage, line int) {
		release, _ := json.Marshal(u.RemovedIn) // a string always has a JSON form
		text := fmt.Appendf(nil, `{"status":{"removedInRelease":%s,"requestCount":%d}}`, release, u.Requests)
		l.with(func() {
			l.keep(&Object{Kind: kindAPIRequestCount, Name: u.Resource, Path: f.path, line: line, json: text})
		})
	})
	if err != nil {
		l.reject(f.path, err)
	}
}
