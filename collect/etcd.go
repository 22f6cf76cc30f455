package collect

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/bundlelint/bundlelint/collect/internal/host"
	"github.com/bundlelint/bundlelint/collect/internal/hostshell"
	"github.com/bundlelint/bundlelint/collect/internal/sink"
	"github.com/bundlelint/bundlelint/internal/layout"
)

// etcdHealth asks the etcdctl container that OpenShift runs beside etcd. The first master's answer is kept.
func (r *run) etcdHealth(ctx context.Context, h *host.Host) {
	fileOf := func(query string) string {
		return path.Join(layout.EtcdInfoDir, strings.ReplaceAll(query, " ", "_")+".json")
	}
	queries := []string{"member list", "endpoint status", "endpoint health", "alarm list"}
	run, err := h.Enter(ctx, "", "etcdctl")
	if err != nil {
		r.sink.Record(fileOf(queries[0]), "", h.Source, sink.SkipUnlessAbsent(err))
		return
	}
	etcdctl := []string{"etcdctl"}
	for _, query := range queries {
		var out hostshell.Output
		run(out.Capture(slices.Concat(etcdctl, []string{"--write-out=json"}, strings.Fields(query))...))
		// etcdctl fails when a member is unhealthy, and says so in its answer.
		if out.Err != nil && !json.Valid(out.Data) {
			r.sink.Record(fileOf(query), "", h.Source, sink.Skip(out.Err))
			return
		}
		r.sink.Document(fileOf(query), "", h.Source, out.Data)
		// The container's own list is that of its revision, and misses a new member. A flag would clash with it.
		if urls := clientURLs(out.Data); query == queries[0] && len(urls) > 0 {
			etcdctl = []string{"env", "ETCDCTL_ENDPOINTS=" + strings.Join(urls, ","), "etcdctl"}
		}
	}
	if err := r.opts.off(withEtcdCount); err != nil {
		r.sink.Record(layout.EtcdObjectCountFile, "", h.Source, err)
	} else if r.first("etcd's keys") {
		run(hostshell.Command{Argv: append(etcdctl, "--command-timeout=1m", "get", "/", "--prefix", "--keys-only"), Handle: func(keys io.Reader) {
			if counts, err := countKeys(keys); err != nil {
				r.sink.Record(layout.EtcdObjectCountFile, "", h.Source, sink.Optional(err))
			} else {
				r.sink.Document(layout.EtcdObjectCountFile, "", h.Source, counts)
			}
		}})
	}
}

// clientURLs leaves out the placeholder socket that some releases give each member.
func clientURLs(memberList []byte) (urls []string) {
	var list struct {
		Members []struct{ ClientURLs []string }
	}
	_ = json.Unmarshal(memberList, &list) // without members, the container's own list stays
	for _, member := range list.Members {
		urls = append(urls, slices.DeleteFunc(member.ClientURLs, func(url string) bool { return !strings.HasPrefix(url, "http") })...)
	}
	return urls
}

// countKeys counts lines of /PREFIX/RESOURCE/..., in must-gather's form, where numbers are strings. No name is kept.
func countKeys(keys io.Reader) ([]byte, error) {
	counts := map[string]int{}
	lines := bufio.NewScanner(keys)
	for lines.Scan() {
		if parts := strings.SplitN(lines.Text(), "/", 4); len(parts) == 4 {
			counts[parts[2]]++
		}
	}
	texts := map[string]string{}
	for resource, n := range counts {
		texts[resource] = strconv.Itoa(n)
	}
	data, _ := json.Marshal(texts) // strings cannot fail
	return append(data, '\n'), lines.Err()
}
