package anonymize

import (
	"archive/tar"
	"context"
	"errors"
	"io"
	"math"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/checks"
	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/pseudonym"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// surveyPath notes the names in a path, and the words of it without which the layout would not hold.
func surveyPath(survey *pseudonym.Survey, file string, m layout.Meaning, content string) {
	survey.Read(file)
	survey.Add(pseudonym.Host, m.Host)
	survey.Add(pseudonym.Vocabulary, m.Resource)
	if strings.HasPrefix(m.Namespace, "openshift-") {
		survey.Add(pseudonym.Vocabulary, m.Namespace+" "+m.Container)
	}
	if path.Base(file) == "id" && path.Base(path.Dir(file)) == "config" { // of an Insights archive
		survey.Add(pseudonym.ID, strings.TrimSpace(content))
	}
}

// surveyFacts adds what only the linter's reading of a bundle can tell, such as the
// hosts of a journal or a table. It returns when the bundle was collected.
func (r *run) surveyFacts(ctx context.Context, survey *pseudonym.Survey) (time.Time, error) {
	for _, check := range checks.All() {
		for _, pattern := range check.Patterns {
			survey.Add(pseudonym.Vocabulary, strings.Join(pattern.Literals, " "))
		}
	}
	var (
		users         = bundle.Kind{Group: "user.openshift.io", Name: "User"}
		groups        = bundle.Kind{Group: "user.openshift.io", Name: "Group"}
		physicalHosts = bundle.Kind{Group: "metal3.io", Name: "BareMetalHost"}
		b             *bundle.Bundle
	)
	err := r.readSpool(func(spool io.Reader) (err error) {
		limits := bundle.Limits{ExpandedSize: math.MaxInt64 / 2, Entries: int64(len(r.entries)) + 1} // the input has been within its own
		telling, pipe := io.Pipe()
		defer telling.Close()
		go func() { pipe.CloseWithError(copyTelling(pipe, spool)) }()
		b, err = bundle.Read(ctx, "bundle", telling, bundle.Options{Kinds: []bundle.Kind{users, groups, physicalHosts}, Limits: limits})
		return err
	})
	if err != nil {
		// Text that is no bundle can be anonymised all the same.
		r.result.notUnderstood = err
		return time.Now(), ctx.Err()
	}
	surveyHosts(survey, b)
	for _, o := range slices.Concat(b.Objects(physicalHosts), b.Objects(bundle.KindMachine)) {
		survey.Add(pseudonym.Host, o.Name)
	}
	for _, o := range b.Objects(users) {
		survey.Add(pseudonym.User, o.Name)
	}
	for _, o := range slices.Concat(b.Objects(users), b.Objects(groups)) {
		var fields struct {
			FullName string
			Users    []string
		}
		_ = o.Decode(&fields) // what does not decode names nobody
		for _, name := range append(fields.Users, fields.FullName) {
			survey.Add(pseudonym.User, name)
		}
	}
	if !bundle.IsDated(b.Now.Time) {
		return time.Now(), nil
	}
	return b.Now.Time, nil
}

// copyTelling leaves out the bulk of a bundle, from which the linter would learn no name that the survey has not.
func copyTelling(w io.Writer, spool io.Reader) error {
	from, to := tar.NewReader(spool), tar.NewWriter(w)
	chunk := make([]byte, 256<<10)
	for {
		header, err := from.Next()
		if errors.Is(err, io.EOF) {
			return to.Close()
		}
		if err != nil {
			return err
		}
		if m := layout.Classify(header.Name); m.Content == layout.ContainerLog || m.Content == layout.Ignored || m.Resource == "pods" {
			continue
		}
		if err := to.WriteHeader(header); err != nil {
			return err
		}
		if _, err := io.CopyBuffer(to, from, chunk); err != nil {
			return err
		}
	}
}

func surveyHosts(survey *pseudonym.Survey, b *bundle.Bundle) {
	if b.Cluster.Domain != "" {
		survey.Read("api-int." + b.Cluster.Domain)
	}
	for _, host := range b.Hosts {
		if host.Name != bundle.UnknownHost {
			survey.Add(pseudonym.Host, host.Name)
		}
		survey.Add(pseudonym.Host, host.Hostname)
		if host.Node == nil {
			continue // the addresses of its interfaces include those of the pod network
		}
		for _, address := range host.Node.Status.Addresses {
			if strings.HasSuffix(string(address.Type), "IP") {
				survey.Add(pseudonym.NodeAddress, address.Address)
			} else {
				survey.Add(pseudonym.Host, address.Address)
			}
		}
	}
	for _, log := range b.Logs {
		survey.Add(pseudonym.Host, log.LoggedAs)
	}
}
