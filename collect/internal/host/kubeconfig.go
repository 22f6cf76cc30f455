package host

import (
	"context"
	"path"
	"strings"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/bundlelint/bundlelint/collect/internal/hostshell"
)

// Credentials returns the ways in which the host itself can use the API, the most robust first. They are never stored.
func (h *Host) Credentials(ctx context.Context) []*rest.Config {
	files := catalog().Kubeconfigs
	outputs := make([]hostshell.Output, len(files))
	var commands []hostshell.Command
	for i, file := range files {
		commands = append(commands, outputs[i].Capture(hostshell.Cat(file)...))
	}
	h.run(ctx, commands...)
	var configs []*rest.Config
	for i, out := range outputs {
		read := func(data []byte, file string) []byte {
			if len(data) > 0 || file == "" {
				return data
			}
			if !path.IsAbs(file) {
				file = path.Join(path.Dir(files[i]), file)
			}
			var content hostshell.Output
			h.run(ctx, content.Capture(hostshell.Cat(file)...))
			return content.Data
		}
		if config := parseKubeconfig(out.Data, read); config != nil {
			configs = append(configs, config)
		}
	}
	return configs
}

// parseKubeconfig copies only addresses and credentials. Used as it is, a host's file could run programs and read files here.
func parseKubeconfig(data []byte, read func(inline []byte, file string) []byte) *rest.Config {
	file, err := clientcmd.Load(data)
	if err != nil || file.Contexts[file.CurrentContext] == nil {
		return nil
	}
	current := file.Contexts[file.CurrentContext]
	cluster, user := file.Clusters[current.Cluster], file.AuthInfos[current.AuthInfo]
	if cluster == nil || user == nil {
		return nil
	}
	return &rest.Config{
		Host:        cluster.Server,
		BearerToken: strings.TrimSpace(string(read([]byte(user.Token), user.TokenFile))),
		TLSClientConfig: rest.TLSClientConfig{
			ServerName: cluster.TLSServerName, Insecure: cluster.InsecureSkipTLSVerify,
			CAData:   read(cluster.CertificateAuthorityData, cluster.CertificateAuthority),
			CertData: read(user.ClientCertificateData, user.ClientCertificate),
			KeyData:  read(user.ClientKeyData, user.ClientKey),
		},
	}
}
