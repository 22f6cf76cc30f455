package kubeserver

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"sigs.k8s.io/yaml"
)

// contextName names the context, the cluster and the user, so that a prompt shows that this is no live cluster.
const contextName = "bundlelint"

const kubeconfigForm = `apiVersion: v1
kind: Config
current-context: %[1]s
contexts:
- name: %[1]s
  context: {cluster: %[1]s, user: %[1]s, namespace: %[5]s}
clusters:
- name: %[1]s
  cluster:
    server: %[2]s
    certificate-authority-data: %[3]s
users:
- name: %[1]s
  user:
    token: %[4]q
`

// WriteKubeconfig creates a file that only its owner can read. If there is anything at path, the error is an fs.ErrExist.
func (s *Server) WriteKubeconfig(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(file, kubeconfigForm, contextName, s.URL, base64.StdEncoding.EncodeToString(s.certificate), s.token, encode(s.namespace))
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

// RemoveKubeconfig removes the file unless it has come to hold another cluster, as it does after `oc login`.
func (s *Server) RemoveKubeconfig(path string) error {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	var config struct {
		Clusters []struct{ Cluster struct{ Server string } }
	}
	ours := yaml.Unmarshal(data, &config) == nil && len(config.Clusters) > 0
	for _, entry := range config.Clusters {
		ours = ours && entry.Cluster.Server == s.URL
	}
	if !ours {
		return fmt.Errorf("%s was not removed, since it now holds more than this server", path)
	}
	return os.Remove(path)
}
