// Package mustgather holds the contract between `oc adm must-gather` and an image.
package mustgather

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/diskspace"
	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/redact"
	"github.com/bundlelint/bundlelint/internal/version"
)

const (
	// Program is the name under which oc runs an image's collector.
	Program = "gather"
	// Dir is the directory that oc copies.
	Dir = "/must-gather"
	// Timeout is ours alone: while oc follows the pod's log, it sets no limit.
	Timeout = 30 * time.Minute
	// Report is the name of the report's files, without their extensions.
	Report = "report"
)

// Since returns the time of the oldest log line that oc was asked for, or zero.
func Since(getenv func(string) string, now time.Time) (time.Time, error) {
	if text := getenv("MUST_GATHER_SINCE_TIME"); text != "" {
		since, err := time.Parse(time.RFC3339, text)
		if err != nil {
			return time.Time{}, fmt.Errorf("MUST_GATHER_SINCE_TIME=%q is not a time such as 2024-05-01T10:00:00Z", text)
		}
		return since, nil
	}
	text := cmp.Or(getenv("MUST_GATHER_SINCE"), "0")
	age, err := time.ParseDuration(text)
	switch {
	case err != nil || age < 0:
		return time.Time{}, fmt.Errorf("MUST_GATHER_SINCE=%q is not a duration such as 2h", text)
	case age == 0:
		return time.Time{}, nil
	}
	return now.Add(-age), nil
}

// OwnPod returns the NAMESPACE/NAME of the pod that this process runs in, or "" outside a pod.
func OwnPod() string {
	namespace, err := os.ReadFile("/var/run/secrets/kubernetes.io/serviceaccount/namespace")
	if err != nil {
		return ""
	}
	hostname, _ := os.Hostname() // needed only before 4.9, where oc does not give the name
	return strings.TrimSpace(string(namespace)) + "/" + cmp.Or(os.Getenv("POD_NAME"), hostname)
}

// MaxSize returns how much may be written to dir before oc would kill the collector, or 0 if that is unknown.
func MaxSize(dir string) int64 {
	used, free, err := diskspace.Usage(dir)
	if parent := filepath.Dir(dir); errors.Is(err, os.ErrNotExist) && parent != dir {
		return MaxSize(parent)
	}
	if err != nil || used+free == 0 {
		return 0
	}
	return room(used, free)
}

// room meets both of oc's default rules: up to 4.19 the output stays below 30% of
// the file system, and later the whole file system stays below 70%.
func room(used, free int64) int64 {
	size := used + free
	limit := min(size*30/100, free)
	// Above 70% and still alive, we are under an older oc or a higher --volume-percentage.
	if headroom := size*70/100 - used; headroom > 0 {
		// What explains most is small, and worth the risk.
		limit = min(limit, max(headroom, 64<<20))
	}
	// Logs are spooled beside the output, and the node goes on writing too.
	return max(limit/2, 256<<10)
}

// Explain leaves the reason for a failure in dir, since oc copies that and discards the exit status.
func Explain(dir string, cause error) error {
	create := func(name, content string) error {
		file, err := os.OpenFile(filepath.Join(dir, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if errors.Is(err, os.ErrExist) {
			return nil
		} else if err != nil {
			return err
		}
		_, err = file.WriteString(content)
		return errors.Join(err, file.Close())
	}
	return errors.Join(
		create(layout.VersionFile, "bundlegather\n"+version.String()+"\n"),
		create(Report+".txt", "bundlegather failed: "+redact.Text(redact.Printable(cause.Error()))+"\n"))
}
