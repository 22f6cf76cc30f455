package kubeserver

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"path"
	"slices"

	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

const (
	ownUserPath = "/apis/user.openshift.io/v1/users/~"
	ownUser     = `{"apiVersion": "user.openshift.io/v1", "kind": "User", "metadata": {"name": "` + contextName + `"}}`
	ownIdentity = `{"apiVersion": "authentication.k8s.io/v1", "kind": "SelfSubjectReview", "status": {"userInfo": {"username": "` + contextName + `"}}}`
	ownRules    = `{"apiVersion": "authorization.k8s.io/v1", "kind": "SelfSubjectRulesReview",
		"status": {"resourceRules": [{"verbs": ["get", "list", "watch"], "apiGroups": ["*"], "resources": ["*"]}]}}`
)

func readVerbs() []string { return []string{"get", "list", "watch"} }

func connections() []string { return []string{"exec", "attach", "portforward"} }

// review answers the POSTs by which a client asks who it is and what it may do, and refuses all else that is no GET.
func review(w http.ResponseWriter, r *http.Request) error {
	switch r.Method + " " + r.URL.Path {
	case "POST /apis/authentication.k8s.io/v1/selfsubjectreviews":
		return reply(w, json.RawMessage(ownIdentity))
	case "POST /apis/authorization.k8s.io/v1/selfsubjectrulesreviews":
		return reply(w, json.RawMessage(ownRules))
	case "POST /apis/authorization.k8s.io/v1/selfsubjectaccessreviews":
		return reviewAccess(w, r)
	}
	if last := path.Base(r.URL.Path); slices.Contains(connections(), last) {
		return readOnly(last)
	}
	return readOnly("a change")
}

func reviewAccess(w http.ResponseWriter, r *http.Request) error {
	const longest = 1 << 20
	body, err := io.ReadAll(io.LimitReader(r.Body, longest))
	if err != nil {
		return err
	}
	var asked authorizationv1.SelfSubjectAccessReview
	if message, isProtobuf := bytes.CutPrefix(body, []byte("k8s\x00")); !isProtobuf {
		err = json.Unmarshal(body, &asked)
	} else if envelope := new(runtime.Unknown); envelope.Unmarshal(message) == nil {
		err = asked.Unmarshal(envelope.Raw)
	}
	if err != nil {
		return badRequest("not a SelfSubjectAccessReview: %v", err)
	}
	asked.SetGroupVersionKind(authorizationv1.SchemeGroupVersion.WithKind("SelfSubjectAccessReview"))
	if access := asked.Spec.ResourceAttributes; access != nil {
		asked.Status.Allowed = slices.Contains(readVerbs(), access.Verb) && !slices.Contains(connections(), access.Subresource)
	} else if access := asked.Spec.NonResourceAttributes; access != nil {
		asked.Status.Allowed = access.Verb == "get"
	}
	return reply(w, asked)
}
