//go:build e2e

package e2e

import (
	"bytes"
	"compress/gzip"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/bundlelint/bundlelint/internal/layout"
)

// canaries maps each planted secret to its place.
type canaries map[string]string

func (c canaries) at(place string) string {
	secret := "Cn" + rand.Text() + "x9"
	c[secret] = place
	return secret
}

var (
	base64Run = regexp.MustCompile(`[A-Za-z0-9+/_-]{24,}`)
	percent   = regexp.MustCompile(`%[0-9A-Fa-f]{2}`)
	canary    = regexp.MustCompile(`Cn[A-Z2-7]{26}x9`)
)

// in returns the places of the canaries in data, under any layers of gzip, base64 and percent-encoding.
func (c canaries) in(data []byte, depth int, found map[string]bool) map[string]bool {
	if z, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
		data, _ = io.ReadAll(z)
	}
	data = percent.ReplaceAllFunc(data, func(code []byte) []byte {
		n, _ := strconv.ParseUint(string(code[1:]), 16, 8)
		return []byte{byte(n)}
	})
	for _, secret := range canary.FindAll(data, -1) {
		if place, ok := c[string(secret)]; ok { // the logs remember those of earlier runs
			found[place] = true
		}
	}
	for _, run := range base64Run.FindAll(data, -1) {
		for shift := 0; shift < 4 && depth > 0; shift++ {
			text := strings.NewReplacer("-", "+", "_", "/").Replace(string(run[shift:]))
			decoded, _ := io.ReadAll(base64.NewDecoder(base64.RawStdEncoding, strings.NewReader(text)))
			c.in(decoded, depth-1, found)
		}
	}
	return found
}

func b64(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }

func gzipped(s string) string {
	var buf bytes.Buffer
	z := gzip.NewWriter(&buf)
	_, _ = z.Write([]byte(s))
	_ = z.Close()
	return buf.String()
}

func (c canaries) pullSecret(place string) string {
	return fmt.Sprintf(`{"auths":{"quay.example":{"auth":%q,"email":"a@example.com"}}}`, b64("user:"+c.at(place)))
}

func (c canaries) privateKey(place string) string {
	return "-----BEGIN RSA PRIVATE KEY-----\n" + b64(c.at(place)+"012345678901234567") + "\n-----END RSA PRIVATE KEY-----\n"
}

func (c canaries) kubeconfig(place string) string {
	return "apiVersion: v1\nkind: Config\nusers:\n- name: u\n  user:\n    token: " + c.at(place+" token") + "\n    client-key-data: " + b64(c.privateKey(place+" key")) + "\n"
}

func (c canaries) logLines(place string) string {
	return "GET / Authorization: Bearer " + c.at(place+" bearer token") + "\nusing proxy http://user:" + c.at(place+" URL password") + "@proxy.example:3128\n" +
		"vcenter login password=" + c.at(place+" password") + "\n" + c.pullSecret(place+" pull secret") + "\n" + c.privateKey(place+" private key") + "evidence stays\n"
}

func (c canaries) machineConfig(place string) string {
	const file = `{"path": "/var/lib/kubelet/config.json", "contents": {"source": %q, "compression": %q}}`
	return fmt.Sprintf(`{"apiVersion": "machineconfiguration.openshift.io/v1", "kind": "MachineConfig", "metadata": {"name": "00-e2e"},
"spec": {"config": {"storage": {"files": [`+file+`,`+file+`,`+file+`]}}}}`,
		"data:,"+url.PathEscape(c.pullSecret(place+" URL-encoded")), "", "data:;base64,"+b64(c.pullSecret(place+" base64")), "",
		"data:;base64,"+b64(gzipped(c.pullSecret(place+" gzip"))), "gzip")
}

func (c canaries) objects(certificate string) string {
	object := func(apiVersion, kind, name, rest string, args ...any) string {
		return fmt.Sprintf(`{"apiVersion": %q, "kind": %q, "metadata": {"name": %q, "namespace": %q}, %s}`+"\n", apiVersion, kind, name, fixtures, fmt.Sprintf(rest, args...))
	}
	// kubectl apply repeats each of these in its last-applied annotation.
	return object("v1", "Secret", "planted", `"stringData": {"plain": %q, "tls.crt": %q}`, c.at("Secret data"), certificate) +
		object("v1", "ConfigMap", "planted", `"data": {"a.pem": %q, "admin": %q, "config": %q, "install-config": %q, "credentials": %q, "ca.crt": %q}, "binaryData": {"z": %q}`,
			c.privateKey("ConfigMap key"), c.kubeconfig("ConfigMap kubeconfig"),
			"[Global]\nuser = \"admin\"\npassword = \""+c.at("cloud config")+"\"\n",
			"platform:\n  vsphere:\n    password: "+c.at("vCenter password")+"\npullSecret: '"+c.pullSecret("install-config")+"'\n",
			"[default]\naws_secret_access_key = "+c.at("AWS key")+"\n", certificate, b64(gzipped(c.privateKey("compressed ConfigMap key")))) +
		object("route.openshift.io/v1", "Route", "planted", `"spec": {"tls": {"key": %q}}`, c.at("route key")) +
		object("config.openshift.io/v1", "Proxy", "cluster", `"spec": {"httpProxy": "http://user:%s@proxy.example:3128"}`, c.at("proxy password")) +
		object("machineconfiguration.openshift.io/v1", "ControllerConfig", "e2e", `"spec": {"internalRegistryPullSecret": %q}`, b64(c.pullSecret("ControllerConfig"))) +
		c.machineConfig("MachineConfig")
}

func TestNoSecretLeaks(t *testing.T) {
	quietPods(t)
	lab(t, "crd", "machineconfiguration.openshift.io", "MachineConfig", "machineconfigs")
	lab(t, "crd", "machineconfiguration.openshift.io", "ControllerConfig", "controllerconfigs")
	lab(t, "crd", "config.openshift.io", "Proxy", "proxies")
	lab(t, "crd", "route.openshift.io", "Route", "routes", "Namespaced")
	c := canaries{}
	var planted []string
	keep := func(s string) string { planted = append(planted, s); return s }
	certificate := readFile(t, labFile("ca.crt"))

	plant(t, "master-0", "/opt/kube-e2e/log", keep(c.logLines("container log")))
	pod := podJSON(fixtures, "leaky", "master-0", "cat /log; exec sleep infinity", fmt.Sprintf(
		`, "env": [{"name": "DB_PASSWORD", "value": %q}, {"name": "PLAIN", "valueFrom": {"secretKeyRef": {"name": "planted", "key": "plain"}}}],
"args": ["--to=$(PLAIN)"], "readinessProbe": {"exec": {"command": ["false"]}}, "volumeMounts": [{"name": "v", "mountPath": "/log"}]`, c.at("pod env")))
	apply(t, keep(c.objects(certificate)+strings.Replace(pod, `"containers"`, `"volumes": [{"name": "v", "hostPath": {"path": "/opt/kube-e2e/log"}}], "containers"`, 1)))
	eventually(t, "the log is written", logHolds(t, "leaky", "evidence stays"))
	kubectl(t, "-n", fixtures, "wait", "pod/leaky", "--timeout=5m", "--for=jsonpath={.status.phase}=Running")

	var rotated strings.Builder
	for line := range strings.Lines(keep(c.logLines("rotated log"))) {
		// Split in the middle, as the runtime splits long lines.
		fmt.Fprintf(&rotated, "2024-05-01T09:00:00.1Z stdout P %s\n2024-05-01T09:00:00.1Z stdout F %s", line[:len(line)/2], line[len(line)/2:])
	}
	uid := kubectl(t, "-n", fixtures, "get", "pod/leaky", "-o", "jsonpath={.metadata.uid}")
	plant(t, "master-0", "/var/log/pods/"+fixtures+"_leaky_"+uid+"/main/0.log.20240501-100000.gz", gzipped(rotated.String()))
	plant(t, "master-0", "/opt/kube-e2e/journal", keep(c.logLines("journal")))
	oneshot(t, "master-0", "chronyd", "cat /opt/kube-e2e/journal; sleep 1")
	plant(t, "master-0", "/etc/keepalived/keepalived.conf", keep("authentication {\n  auth_pass "+c.at("keepalived")+"\n}\n"))
	for path, content := range map[string]string{
		"/opt/openshift/auth/kubeconfig":        c.kubeconfig("bootstrap kubeconfig"),
		"/opt/openshift/tls/admin.key":          c.privateKey("bootstrap key"),
		"/opt/openshift/manifests/99-x.yaml":    "apiVersion: v1\nkind: Secret\nmetadata: {name: x}\ndata: {x: " + b64(c.at("rendered Secret")) + "}\n",
		"/opt/openshift/manifests/broken.yaml":  "kind: Secret\ndata: {x: " + b64(c.at("malformed Secret")) + "\n\t[",
		"/opt/openshift/manifests/mc.yaml":      c.machineConfig("rendered MachineConfig"),
		"/var/log/bootstrap-control-plane/a.gz": gzipped(c.logLines("compressed host log")),
	} {
		plant(t, "bootstrap", path, keep(content))
	}
	// The daemon writes these without a kind.
	plant(t, "master-0", "/etc/mcs-machine-config-content.json", keep(strings.Replace(c.machineConfig("served MachineConfig"), `"kind": "MachineConfig",`, "", 1)))
	plant(t, "master-0", "/etc/machine-config-daemon/bootstrapconfigdiff", keep("Granular diff: &{files:true}\nRaw diff:\n- \t`"+c.at("bootstrap diff")+"`,\n"))
	plant(t, "master-0", "/var/log/kube-apiserver/termination.log", keep(c.logLines("termination log")))
	plant(t, "master-0", "/etc/kubernetes/manifests/.unused.yaml", keep(podJSON("n", "p", "", "true", fmt.Sprintf(`, "env": [{"name": "DB_PASSWORD", "value": %q}]`, c.at("static pod")))))
	podmanContainer(t, "leaky", "true", keep("--env=REGISTRY_TOKEN="+c.at("podman env")))

	seen := map[string]bool{}
	for _, s := range planted {
		c.in([]byte(s), 3, seen)
	}
	if len(seen) != len(c) {
		t.Fatalf("the search finds only %d of %d canaries where they were planted: %v", len(seen), len(c), seen)
	}
	for source, args := range map[layout.Source][]string{layout.SourceAPI: withSSH(), layout.SourceSSH: withSSH("--ssh", "only")} {
		b := gather(t, 0, args...)
		b.files["the terminal"] = []byte(b.stdout + b.stderr)
		for name, data := range b.files {
			for place := range c.in(data, 3, map[string]bool{}) {
				t.Errorf("%s: %s holds the canary of: %s", source, name, place)
			}
			if strings.HasSuffix(name, ".yaml") {
				objectsIn(t, name, data)
			} else if (strings.HasSuffix(name, ".json") || strings.HasSuffix(name, ".inspect")) && !json.Valid(data) {
				t.Errorf("%s does not parse", name)
			}
		}
		const ns, logs = "namespaces/" + fixtures, "namespaces/" + fixtures + "/pods/leaky/main/main/logs/"
		b.want(logs+"current.log", source, "evidence stays", "proxy.example")
		b.want(masterDir+"journals/chronyd.log", source, "evidence stays")
		b.want(ns+"/core/configmaps.yaml", source, "vsphere", strings.Split(certificate, "\n")[2])
		b.want(ns+"/core/secrets.yaml", source, b64(certificate))
		b.want(ns+"/route.openshift.io/routes.yaml", source, "planted")
		b.want("describe/pods/"+fixtures+"/leaky.txt", source, "DB_PASSWORD")
		b.want("cluster-scoped-resources/machineconfiguration.openshift.io/machineconfigs/00-e2e.yaml", source, "/var/lib/kubelet/config.json")
		b.want("cluster-scoped-resources/machineconfiguration.openshift.io/controllerconfigs/e2e.yaml", source)
		b.want("cluster-scoped-resources/config.openshift.io/proxies.yaml", source, "proxy.example")
		b.want("machine_config_ondisk/master-0/mcs-machine-config-content.json", layout.SourceSSH, "/var/lib/kubelet/config.json")
		b.want("machine_config_ondisk/master-0/bootstrapconfigdiff", layout.SourceSSH, "files:true")
		b.want(masterDir+"static-pod-manifests/.unused.yaml", layout.SourceSSH, "DB_PASSWORD")
		b.want("rendered-assets/openshift/manifests/99-x.yaml", layout.SourceSSH, "kind: Secret")
		wantText(t, "the rotated log", string(gunzip(t, b.files[logs+"rotated/0.log.20240501-100000.gz"])), "evidence stays")
	}
}

func TestAnonymizedBundleNamesNoHost(t *testing.T) {
	quietPods(t)
	b := gather(t, 0, withSSH("--anonymize", "--map", filepath.Join(t.TempDir(), "map.json"))...)
	for name, data := range b.files {
		for _, original := range []string{"master-0", "worker-0", masterIP, workerIP} {
			if strings.Contains(name+"\n"+string(data), original) {
				t.Errorf("%s holds %s", name, original)
			}
		}
	}
	// Its number depends on the nodes that other tests have left traces of.
	name := regexp.MustCompile(`host\d+-master-n001`).Find(b.files[layout.ManifestFile])
	b.want("control-plane/"+string(name)+"/journals/kubelet.log", layout.SourceAPI, string(name))
}
