Cluster API:
  files:
    metadata.json: '{"clusterName": "c"}'
    .clusterapi_output/Machine-openshift-cluster-api-guests-c-x7k2p-bootstrap.yaml: |
      status:
        addresses: [{type: InternalIP, address: 10.0.0.5}, {type: ExternalIP, address: 192.0.2.5}]
    .clusterapi_output/Machine-openshift-cluster-api-guests-c-x7k2p-master-0.yaml: |
      status:
        addresses: [{type: InternalDNS, address: a}, {type: InternalIP, address: 10.0.0.10}]
    .clusterapi_output/Machine-openshift-cluster-api-guests-c-x7k2p-master-1.yaml: "status: {}"
  want: {clusterName: c, bootstrap: [192.0.2.5, 10.0.0.5], masters: [[10.0.0.10]]}
Terraform stages:
  files:
    bootstrap.tfvars.json: '{"bootstrap_ip": "10.0.0.5"}'
    cluster.tfvars.json: '{"control_plane_ips": ["10.0.0.10", "10.0.0.11"]}'
    terraform.tfvars.json: '{"cut short'
  want: {bootstrap: [10.0.0.5], masters: [[10.0.0.10], [10.0.0.11]]}
after the bootstrap:
  files:
    metadata.json: '{"clusterName": "c", "azure": {"region": "x"}}'
    bootstrap.tfvars.json: '{"bootstrap_ip": "10.0.0.5"}'
    .openshift_install.log: |
      Creating infrastructure resources...
      Destroying the bootstrap resources...
  want: {clusterName: c, bootstrapGone: true}
a second try on Azure:
  files:
    metadata.json: '{"clusterName": "c", "azure": {"region": "x"}}'
    bootstrap.tfvars.json: '{"bootstrap_ip": "10.0.0.5"}'
    .openshift_install.log: |
      Destroying the bootstrap resources...
      Creating infrastructure resources...
  want: {clusterName: c, bootstrap: [10.0.0.5], bootstrapBehindAPI: true}
Terraform state:
  files:
    terraform.tfstate: |
      {"resources": [
        {"module": "module.bootstrap", "type": "aws_instance", "name": "bootstrap", "instances": [{"attributes": {"public_ip": "192.0.2.5"}}]},
        {"module": "module.masters", "type": "aws_instance", "name": "master", "instances": [{"attributes": {"public_ip": "", "private_ip": "10.0.0.10"}}]}]}
  want: {bootstrap: [192.0.2.5], masters: [[10.0.0.10]]}
bare metal:
  files:
    .masters.json: '{"m0": {"status": {"hardware": {"nics": [{"ip": "fd00::10"}, {"ip": ""}]}}}}'
    .openshift_install_state.json: |
      {"*tls.BootstrapSSHKeyPair": {"Priv": "a2V5"}, "*installconfig.InstallConfig":
        {"config": {"metadata": {"name": "c"}, "platform": {"baremetal": {"bootstrapProvisioningIP": "172.22.0.2"}}}}}
  want: {clusterName: c, bootstrap: [172.22.0.2], masters: [["fd00::10"]], bootstrapKey: a2V5}
