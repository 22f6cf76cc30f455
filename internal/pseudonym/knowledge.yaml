# What identifies a site, and what is the same for everybody.

# The platform's own networks: pods, services, OVN's join and transit subnets, podman's, and the services of kubeadm and k3s.
# They stay, unless a node lies in one.
defaultNetworks: [10.128.0.0/14, 172.30.0.0/16, 100.64.0.0/16, 100.88.0.0/16, 10.88.0.0/16, 10.96.0.0/16, 10.43.0.0/16,
  'fd01::/48', 'fd02::/112', 'fd69::/64', 'fd97::/64', 'fd98::/64']

# Loopback, link-local, multicast and masks, public resolvers, and the addresses of Azure's and Google's health checks.
fixedNetworks: [0.0.0.0/8, 127.0.0.0/8, 169.254.0.0/16, 224.0.0.0/3, 1.1.1.0/24, 8.8.8.0/24, 8.8.4.0/24, 9.9.9.0/24, 168.63.129.0/24,
  35.191.0.0/16, 130.211.0.0/22, '::/8', 'ff00::/8', 'fe80::/112']

# An address of one of these gets another of the same, so that a private one stays private.
addressClasses: [10.0.0.0/8, 172.16.0.0/12, 192.168.0.0/16, 100.64.0.0/10, '2000::/3', 'fc00::/8', 'fd00::/8', 'fe80::/64']

# Broadcast, multicast, VRRP, and what OVN makes of an address in the default networks.
fixedMACs: '^(00:00:00|ff:ff:ff|01:00:|01:80:c2|33:33:|00:00:5e:00:0|0a:58:(0a:8[0-3]|64:40|64:58|a9:fe))'

# Registries, API groups, clouds and documentation.
publicDomains: >-
  openshift.io openshift.com openshift.org okd.io kubernetes.io k8s.io x-k8s.io k8s.org kb.io cncf.io etcd.io coreos.com coreos.io redhat.com redhat.io
  operatorframework.io operatorhub.io ovn.org openvswitch.org metal3.io nmstate.io metallb.io kubevirt.io tekton.dev knative.dev istio.io maistra.io
  argoproj.io cert-manager.io helm.sh kubebuilder.io open-cluster-management.io stackrox.io submariner.io velero.io rook.io ceph.com ceph.io noobaa.io
  longhorn.io portworx.com projectcalico.org tigera.io cilium.io k3s.io rancher.io rancher.com cattle.io troubleshoot.sh kots.io replicated.com
  gatekeeper.sh kyverno.io prometheus.io grafana.com grafana.io grafana.net thanos.io redis.io github.io opentelemetry.io opencensus.io jaegertracing.io elastic.co
  quay.io docker.io docker.com gcr.io ghcr.io pkg.dev gke.io ecr.aws k8s.aws nvcr.io icr.io cri-o.io containerd.io podman.io opencontainers.org
  amazonaws.com amazonaws.com.cn amazon.com aws.com api.aws azure.com azure.net microsoft.com microsoftonline.com windows.net google.com googleapis.com
  googleusercontent.com gserviceaccount.com aliyun.com aliyuncs.com alibabacloud.com ibm.com oracle.com oraclecloud.com vmware.com nutanix.com
  openstack.org ovirt.org nvidia.com intel.com amd.com mellanox.com netapp.com netapp.io dell.com dellemc.com hpe.com cisco.com purestorage.com
  github.com githubusercontent.com gitlab.com golang.org go.dev godoc.org gopkg.in uber.org cel.dev grpc.io apache.org python.org java.net
  kernel.org freedesktop.org gnu.org fedoraproject.org centos.org debian.org ubuntu.com haproxy.org nginx.org nginx.com coredns.io ntp.org
  ietf.org rfc-editor.org iana.org w3.org json-schema.org xmlsoap.org oasis-open.org mozilla.org wikipedia.org stackoverflow.com
  openssh.com openssh.org libssh.org openssl.org letsencrypt.org digicert.com slack.com pagerduty.com opsgenie.com victorops.com pushover.net bitbucket.org telegram.org discord.com office.com
  gmail.com outlook.com nip.io sslip.io xip.io
  cluster.local clusterset.local localhost.localdomain ec2.internal compute.internal google.internal containers.internal docker.internal vsphere.local

# Public domains under which each customer has names of their own. The match stays, and the labels before it are replaced.
tenantSuffix: '\.((s3([.-][\w-]+)*|([\w-]+\.)?elb(\.[\w-]+)?|dkr\.ecr\.[\w-]+|[\w-]+\.(rds|eks|vpce)|(efs|execute-api)\.[\w-]+)\.amazonaws\.com(\.cn)?|cloudfront\.net|\w+\.core\.windows\.net|(vault|azurewebsites)\.(azure\.)?net|azurecr\.io|([\w-]+\.)?(cloudapp\.(azure\.com|net)|aroapp\.io)|onmicrosoft\.com|webhook\.office\.com|(iam|developer)\.gserviceaccount\.com|storage\.googleapis\.com|oss-[\w-]+\.aliyuncs\.com|openshiftapps\.com|devcluster\.openshift\.com|appdomain\.cloud|vmwarevmc\.com)$'

# A dotted word is a domain wherever it stands if it ends in one of these, or in a country's code.
clearSuffixes: com net org edu gov mil biz
# So is one of three labels that ends in one of these, which its pseudonym keeps.
privateSuffixes: internal local localdomain lan corp home intra intranet private lab example invalid test testing
# These also end the names of files, fields and API groups. With them, the text around must tell of a host.
# With any other suffix, it must be that of a URL or a failed lookup.
unclearSuffixes: io ai ac am as at be by cf co do id im in is it la mc me mk ml mo ms my no nu ps pm re ro so st sv tc tf tk to tv us vm ws test home private
  app cloud dev info online site tech xyz
# What may follow a domain in a file's name, or ends one that is none.
extensions: yaml yml json log txt gz conf cfg crt key pem sh py pl rs md cc zip target service socket mount slice scope timer device path
beforeHost: '(?i)(//|@|[*,=]\.|\b(lookup|dns|host|server|search|pool|peer|valid for|not)\W{1,5}|(image|imageid|hostname|registry|mirror|domain|url|endpoint|address|proxy|location|vcenter)s?\W{1,6})$'

# The part of a host's name that its pseudonym keeps.
roles: [bootstrap, master, control-plane, worker, infra, arbiter]

# Words that identify nobody, and that logs and checks need. A name that is one of them stays.
ordinaryWords: >-
  abc account adm admin administrator agent alertmanager all and anonymous ansible any api apiserver app apps arbiter auth aws azure backup bar bastion
  bin bmc bootstrap build cache canary cdn centos ceph chrony client cloud cluster com compute config console container containers control control-plane
  controller core coreos corp crio daemon data database dbus debug default deploy dev device dhcp dns docker docs domain download downloads ec2 ec2-user
  edge empty env error etcd example ext external false fedora file foo ftp gateway gcp git github gitlab global grafana group guest haproxy harbor
  health help home host hostname http https idrac ilo image images info infra ingress install installer int internal ipa kafka kernel key keycloak kind
  kube kubeadmin kubelet kubernetes lab ldap library linux list local localdomain localhost log login mail main management master metadata metal
  metrics mirror monitoring mysql name namespace net network new nexus nfs nginx nil nobody node none noreply not ntp null oauth ocp oidc okd old openshift
  openstack openvswitch operator org origin osd ovn pki plane platform pod pool postgres private prod production project prometheus provisioner proxy
  public quay redacted redhat redis registry release repo rhcos rhel root router runner secret security server service services smtp sno spec ssh sso
  stage staging static status storage store string support svc sync sys system systemd test testing the time tmp token true type ubuntu undefined unknown
  user username users value vault vcenter version vip vsphere web webhook worker www

contexts:
  - kind: host
    after: [kubernetes.io/hostname, nodeName, node_name, _HOSTNAME, hostname-override, Static hostname, Transient hostname]
    then: &assigned '^\\*"? ?[:=] *\\*["'']?(\w[\w.@+-]*\w)(?:$|[\n\r"'',}\]\\]| +[\w-]+[=:])'
  - kind: host
    after: ['system:node:', /api/v1/nodes/, 'Hostname set to <', 'Set hostname to <']
    then: '^([a-z0-9][a-z0-9.-]*[a-z0-9])(?:$|[^\w${<%*.-])'
  - kind: host
    after: [' node=', ' node "', ' node \"', ' nodes "', ' nodes \"']
    then: '^\\*"?([a-z][a-z0-9]*[0-9.-][a-z0-9.-]*)(?:$|[\s"\\])'
  - {kind: host, after: ['node '], then: '^([a-z][a-z0-9]*[0-9-][a-z0-9.-]*) (?:is|has|was|status|not found)\b'}
  - {kind: host, after: [master-, worker-], withClue: true, then: '^(\d{1,3})(?:$|[\s,:"\\])'}
  - {kind: host, after: [sosreport-], then: '^([a-z][a-z0-9-]*?)-(?:\d+-)?\d{4}-\d\d-\d\d'}
  - {kind: nodeAddress, after: [hostIP], then: '^\\*"?: *\\*"?([0-9a-f.:]+)'}

  - {kind: apiGroup, after: [finalizers], then: '^\\*"?:[\s\[\\"-]*([a-z0-9.-]+)/'}
  - {kind: apiGroup, after: [apiVersion], then: '^\\*"?: ?\\*"?([a-z0-9-]+\.[a-z0-9.-]+)/'}

  - {kind: siteDomain, after: [baseDomain, base_domain, base_dns_domain], then: *assigned}
  - {kind: cluster, after: [infrastructureName, infraID, --cluster-name, x-k8s.io/cluster-name, cluster-api-cluster], then: *assigned}
  - {kind: cluster, after: ['"clusterName"'], then: '^: ?"([\w.-]+)",\s*"clusterID"'} # the installer's metadata.json
  # Of an install-config.
  - {kind: cluster, after: ["\nmetadata:"], then: '^\s+(?:creationTimestamp: null\s+)?name: ["'']?([\w.-]+)["'']?\s+(?:networking|platform|baseDomain):'}
  - {kind: cluster, after: ['  metadata:', '\nmetadata:'], then: '^(?:\s|\\n)+creationTimestamp: null(?:\s|\\n)+name: ([\w.-]+)(?:\s|\\n)+(?:networking|platform):'}
  - {kind: cluster, after: [bundle-], then: '^([a-z][\w.-]*)-\d{8}T\d{6}Z'}

  - kind: id
    after: [clusterID, cluster_id, cluster-id, clusterUUID, subscriptionId, subscription_id, tenantId, tenant_id, tenant-id, aadClientId, accountID, account_id, OwnerId]
    then: '^\\*"? ?[:=] *\\*["'']?([0-9a-fA-F-]{36}|[0-9a-f]{32}|\d{12})\b'
  - {kind: id, after: [/subscriptions/, '&id='], then: '^([0-9a-fA-F]{8}-[0-9a-fA-F-]{27})\b'}
  - {kind: id, after: ['arn:aws'], then: '^[\w-]*:[\w-]+:[\w-]*:(\d{12}):'}
  - {kind: id, after: [projectID, project_id, project-id, resourceGroup, resourceGroupName], then: *assigned}
  - {kind: id, after: ['gce://', resourceGroups/], then: '^(\w[\w.-]+)/'}
  - {kind: id, after: [projects/], then: '^([a-z][a-z0-9-]+)/(?:zones|regions|locations|serviceAccounts|global/[^i])'}

  - {kind: user, after: [username, openshift.io/requester, openshift.io/user], then: *assigned}
  - {kind: user, after: [' User "', ' User \"', 'Logged into ', ' acct="'], then: '^(?:"\S+" as ")?(\w[\w.@+-]*\w)\\*"'}
  - {kind: user, after: [/home/, /Users/, 'C:\Users\'], then: '^([a-zA-Z][\w.-]*\w)(?:[/\\]| ;)'}
  - {kind: user, after: [Accepted publickey for, Accepted password for, Failed password for, opened for user, closed for user], then: '^ ([a-zA-Z][\w.@-]*\w)(?:$|\n|\(| from | by )'}
  - {kind: user, after: [' sudo[', ' sudo:'], then: '^(?:\d+\]:)? +([a-zA-Z][\w.@-]*\w) : '}
  - {kind: user, after: [':user/'], then: '^(?:[\w-]+/)*([\w.@+-]*\w)'}
  - {kind: user, after: [':assumed-role/'], then: '^[\w+=,.@-]+/([a-zA-Z][\w.@+-]*\w)'}
