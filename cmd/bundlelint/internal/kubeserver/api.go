package kubeserver

import (
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilnet "k8s.io/apimachinery/pkg/util/net"

	"github.com/bundlelint/bundlelint/internal/printed"
	"github.com/bundlelint/bundlelint/internal/redact"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// api answers from the bundle alone: no request leads to a file or a connection.
type api struct {
	*bundle.Bundle
	token string
	// now is zero if nothing in the bundle is dated.
	now       time.Time
	resources []*resource
}

func newAPI(b *bundle.Bundle, token string) *api {
	a := &api{Bundle: b, token: token, resources: resourcesOf(b)}
	if bundle.IsDated(b.Now.Time) {
		a.now = b.Now.Time
	}
	return a
}

// home is the namespace for a command that names none: that of a paste's own such commands, or the bundle's only one.
func (a *api) home() string {
	namespaces := a.find("", "namespaces")
	switch {
	case namespaces.named("", printed.UnknownNamespace) != nil:
		return printed.UnknownNamespace
	case len(namespaces.objects) == 1:
		return namespaces.objects[0].name
	}
	return metav1.NamespaceDefault
}

// request is one for a resource.
type request struct {
	*http.Request
	resource                    *resource
	apiVersion, namespace, name string
}

// failure is an error that the client is told as a Status.
type failure struct {
	code    int32
	reason  metav1.StatusReason
	message string
}

func (f *failure) Error() string { return f.message }

// notCollected has the code of "not found", so that clients do not retry, and a reason that tells the two apart.
func notCollected(format string, args ...any) error {
	return &failure{http.StatusNotFound, "NotCollected", fmt.Sprintf(format, args...)}
}

func notFound(format string, args ...any) error {
	return &failure{http.StatusNotFound, metav1.StatusReasonNotFound, fmt.Sprintf(format, args...)}
}

func badRequest(format string, args ...any) error {
	return &failure{http.StatusBadRequest, metav1.StatusReasonBadRequest, fmt.Sprintf(format, args...)}
}

func readOnly(what string) error {
	return &failure{http.StatusForbidden, metav1.StatusReasonForbidden, "this is a bundle that bundlelint serves read-only: " + what + " needs the live cluster"}
}

// oneLine keeps text from the bundle from acting on the client's terminal.
func oneLine(text string) string { return strings.Join(strings.Fields(redact.Printable(text)), " ") }

// warn adds a line that the client prints on standard error.
func warn(w http.ResponseWriter, format string, args ...any) {
	const miscellaneous = 299
	if header, err := utilnet.NewWarningHeader(miscellaneous, "-", oneLine(fmt.Sprintf(format, args...))); err == nil {
		w.Header().Add("Warning", header)
	}
}

func reply[T any](w http.ResponseWriter, body T) error {
	w.Header().Set("Content-Type", "application/json")
	return json.NewEncoder(w).Encode(body)
}

func (a *api) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	err := a.route(w, r)
	if err == nil {
		return
	}
	failed, ok := errors.AsType[*failure](err)
	if !ok {
		failed = &failure{http.StatusInternalServerError, metav1.StatusReasonInternalError, err.Error()}
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(int(failed.code))
	_ = reply(w, metav1.Status{
		TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}, Status: metav1.StatusFailure,
		Code: failed.code, Reason: failed.reason, Message: oneLine(failed.message),
	})
}

func (a *api) route(w http.ResponseWriter, r *http.Request) error {
	if subtle.ConstantTimeCompare([]byte(r.Header.Get("Authorization")), []byte("Bearer "+a.token)) != 1 {
		return &failure{http.StatusUnauthorized, metav1.StatusReasonUnauthorized, "use the kubeconfig that bundlelint wrote for this server"}
	}
	parts := strings.FieldsFunc(r.URL.Path, func(c rune) bool { return c == '/' || c == '\\' })
	switch {
	case slices.Contains(parts, ".."):
		return badRequest("a path may not climb with ..")
	case r.Header.Get("Impersonate-User") != "": // what this server allows says nothing of what that user may do
		return readOnly("acting as another user")
	case r.Method != http.MethodGet:
		return review(w, r)
	case len(parts) > 2 && parts[0] == "api":
		return a.routeResource(w, r, schema.GroupVersion{Version: parts[1]}, parts[2:])
	case r.URL.Path == ownUserPath:
		return reply(w, json.RawMessage(ownUser))
	case len(parts) > 3 && parts[0] == "apis":
		return a.routeResource(w, r, schema.GroupVersion{Group: parts[1], Version: parts[2]}, parts[3:])
	}
	return a.discover(w, parts)
}

func (a *api) find(group, name string) *resource {
	i := slices.IndexFunc(a.resources, func(r *resource) bool { return r.Group == group && r.Name == name })
	if i < 0 {
		return nil
	}
	return a.resources[i]
}

func (a *api) routeResource(w http.ResponseWriter, raw *http.Request, version schema.GroupVersion, parts []string) error {
	r := request{Request: raw, apiVersion: version.String()}
	if len(parts) > 2 && parts[0] == "namespaces" && parts[2] != "status" {
		r.namespace, parts = parts[1], parts[2:]
	}
	switch r.resource = a.find(version.Group, parts[0]); {
	case r.resource == nil:
		return notCollected("the bundle does not hold %s of %s", parts[0], version)
	case !r.resource.serves(version.Version), !r.resource.Namespaced && r.namespace != "":
		return notFound("the server could not find the requested resource")
	case len(parts) == 1:
		return a.list(w, r)
	}
	r.name = parts[1]
	o, err := a.object(r)
	if err != nil {
		return err
	}
	switch sub := strings.Join(parts[2:], "/"); {
	case sub == "", sub == "status":
		return a.get(w, r, o)
	case sub == "log" && r.resource.held == bundle.KindPod:
		return a.podLog(w, r, o)
	case strings.HasPrefix(sub+"/", "proxy/logs/") && r.resource.held == bundle.KindNode:
		return a.nodeLog(w, r, strings.Join(parts[4:], "/"))
	}
	return readOnly(parts[2])
}

func (a *api) object(r request) (*object, error) {
	if o := r.resource.named(r.namespace, r.name); o != nil {
		return o, nil
	}
	if len(a.Damage) == 0 && r.resource.whole(a.Bundle, r.namespace) {
		return nil, notFound("%s %q not found", r.resource, r.name)
	}
	return nil, notCollected("the bundle does not hold %q among the %s, though the cluster may have had it%s", r.name, r.scope(), a.whyMissing(r.listPath()))
}
