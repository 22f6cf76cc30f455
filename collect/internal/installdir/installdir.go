// Package installdir reads what openshift-install leaves in its directory.
package installdir

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/bundlelint/bundlelint/internal/layout"
)

// Dir is what an install directory tells about its cluster. Any field may be empty.
type Dir struct {
	ClusterName string
	Kubeconfig  string // a path
	// Bootstrap and each of Masters are the addresses of one host, the likeliest to answer first.
	Bootstrap []string
	Masters   [][]string
	// BootstrapKey is the private key that the installer made for itself. It opens only the bootstrap host.
	BootstrapKey []byte
	// BootstrapGone means that the installer has destroyed the bootstrap host; Bootstrap is then empty.
	BootstrapGone bool
	// BootstrapBehindAPI means that SSH to the API's name leads to the bootstrap host, as on Azure.
	BootstrapBehindAPI bool
}

// Read understands every generation of the directory, and passes over files that are missing or damaged.
func Read(dir string) (Dir, error) {
	if _, err := os.ReadDir(dir); err != nil {
		return Dir{}, fmt.Errorf("reading the install directory: %w", err)
	}
	var d Dir
	if file := filepath.Join(dir, "auth", "kubeconfig"); exists(file) {
		d.Kubeconfig = file
	}
	metadata := decode[struct {
		ClusterName string
		Azure       *struct{}
	}](filepath.Join(dir, "metadata.json"))
	d.ClusterName, d.BootstrapBehindAPI = metadata.ClusterName, metadata.Azure != nil
	d.readClusterAPI(dir)
	d.readTerraform(dir)
	d.readBareMetal(dir)
	d.readState(dir)
	// An agent-based install records only the master that also does the bootstrapping.
	rendezvous, _ := os.ReadFile(filepath.Join(dir, "rendezvousIP"))
	d.add("", strings.Fields(string(rendezvous)))
	if d.Kubeconfig == "" && d.ClusterName == "" && d.BootstrapKey == nil && d.Bootstrap == nil && d.Masters == nil {
		return Dir{}, fmt.Errorf("%s is not an install directory: it has no auth/kubeconfig, metadata.json or .openshift_install_state.json", dir)
	}
	if bootstrapDestroyed(dir) {
		d.ForgetBootstrap()
	}
	return d, nil
}

// ForgetBootstrap notes that the bootstrap host no longer exists.
func (d *Dir) ForgetBootstrap() {
	d.Bootstrap, d.BootstrapBehindAPI, d.BootstrapGone = nil, false, true
}

// bootstrapDestroyed looks at the last install in the log, which is appended to across runs.
func bootstrapDestroyed(dir string) bool {
	log, _ := os.ReadFile(filepath.Join(dir, layout.InstallerLogFile)) // without a log, the host may still be there
	return bytes.LastIndex(log, []byte("Destroying the bootstrap resources")) > bytes.LastIndex(log, []byte("Creating infrastructure resources"))
}

func exists(file string) bool {
	_, err := os.Stat(file)
	return err == nil
}

func decode[T any](file string) T {
	var v T
	if data, err := os.ReadFile(file); err == nil {
		if data, err = yaml.ToJSON(data); err == nil {
			_ = json.Unmarshal(data, &v) // a field of another type leaves the rest usable
		}
	}
	return v
}

// matching is filepath.Glob for a directory whose own name may hold pattern characters.
func matching(dir, pattern string) []string {
	files, _ := fs.Glob(os.DirFS(dir), pattern) // most of these exist in one generation only
	for i, name := range files {
		files[i] = filepath.Join(dir, name)
	}
	return files
}

func (d *Dir) readClusterAPI(dir string) {
	type machine struct {
		Status struct {
			Addresses []struct{ Type, Address string }
		}
	}
	for _, file := range matching(filepath.Join(dir, ".clusterapi_output"), "Machine-*.yaml") {
		var addresses []string
		all := decode[machine](file).Status.Addresses
		for _, kind := range []string{"ExternalIP", "InternalIP"} {
			for _, a := range all {
				if a.Type == kind && a.Address != "" {
					addresses = append(addresses, a.Address)
				}
			}
		}
		switch {
		case addresses == nil:
		case strings.HasSuffix(file, "-bootstrap.yaml"):
			d.Bootstrap = addresses
		case strings.Contains(filepath.Base(file), "-master-"):
			d.Masters = append(d.Masters, addresses)
		}
	}
}

func (d *Dir) add(bootstrap string, masters []string) {
	if d.Bootstrap == nil && bootstrap != "" {
		d.Bootstrap = []string{bootstrap}
	}
	if d.Masters == nil {
		for _, m := range masters {
			if m != "" {
				d.Masters = append(d.Masters, []string{m})
			}
		}
	}
}

func (d *Dir) readTerraform(dir string) {
	for _, file := range matching(dir, "*.tfvars.json") {
		outputs := decode[struct {
			Bootstrap string   `json:"bootstrap_ip"`
			Masters   []string `json:"control_plane_ips"`
		}](file)
		d.add(outputs.Bootstrap, outputs.Masters)
	}
	for _, file := range matching(dir, "terraform*.tfstate") {
		d.add(decode[terraformState](file).hosts())
	}
}

type terraformState struct {
	Outputs struct {
		Bootstrap struct{ Value string }   `json:"bootstrap_ip"`
		Masters   struct{ Value []string } `json:"control_plane_ips"`
	}
	Resources []struct {
		Module, Type, Name string
		Instances          []struct {
			Attributes struct {
				PublicIP  string `json:"public_ip"`
				PrivateIP string `json:"private_ip"`
				OpenStack string `json:"access_ip_v4"`
				VSphere   string `json:"default_ip_address"`
			}
		}
	}
}

func (s terraformState) hosts() (bootstrap string, masters []string) {
	bootstrap, masters = s.Outputs.Bootstrap.Value, s.Outputs.Masters.Value
	for _, r := range s.Resources {
		if !slices.Contains([]string{"aws_instance", "openstack_compute_instance_v2", "vsphere_virtual_machine"}, r.Type) {
			continue
		}
		for _, i := range r.Instances {
			a := i.Attributes
			address := cmp.Or(a.PublicIP, a.PrivateIP, a.OpenStack, a.VSphere)
			switch name := r.Module + r.Name; {
			case strings.Contains(name, "bootstrap"):
				bootstrap = cmp.Or(bootstrap, address)
			case strings.Contains(name, "master") && !slices.Contains(masters, address):
				masters = append(masters, address)
			}
		}
	}
	return bootstrap, masters
}

func (d *Dir) readBareMetal(dir string) {
	hosts := decode[map[string]struct {
		Status struct {
			Hardware struct{ NICs []struct{ IP string } }
		}
	}](filepath.Join(dir, ".masters.json"))
	for _, name := range slices.Sorted(maps.Keys(hosts)) {
		var addresses []string
		for _, nic := range hosts[name].Status.Hardware.NICs {
			if nic.IP != "" {
				addresses = append(addresses, nic.IP)
			}
		}
		if addresses != nil {
			d.Masters = append(d.Masters, addresses)
		}
	}
}

func (d *Dir) readState(dir string) {
	state := decode[struct {
		Key           struct{ Priv []byte } `json:"*tls.BootstrapSSHKeyPair"`
		InstallConfig struct {
			Config struct {
				Metadata struct{ Name string }
				Platform struct {
					BareMetal struct{ BootstrapExternalStaticIP, BootstrapProvisioningIP string }
				}
			}
		} `json:"*installconfig.InstallConfig"`
	}](filepath.Join(dir, ".openshift_install_state.json"))
	config := state.InstallConfig.Config
	d.BootstrapKey, d.ClusterName = state.Key.Priv, cmp.Or(d.ClusterName, config.Metadata.Name)
	d.add(cmp.Or(config.Platform.BareMetal.BootstrapExternalStaticIP, config.Platform.BareMetal.BootstrapProvisioningIP), nil)
}
