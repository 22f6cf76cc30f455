# The names, words and literals by which secrets are found.

# What makes the scanner look closer, by the kind of secret that it hints at. Each has three bytes or more.
clues:
  # Any part of a name will do, so these are the parts that are rare in logs.
  name: [pass, pwd, ecret, oken, auth, edential, reds, okie, oxy, dsn, key, sig=, signature, hmac, psk, cak, pin=, ommunity,
    _pw, -pw, .pw, dpw, tpw, npw, rpw, bpw, ' pw', '"pw', ';pw', '&pw', '?pw']
  url: ['://', ':\/\/', 'GET /', 'POST /', 'PUT /', 'HEAD /']
  bearer: ['bearer ', 'basic ']
  # The base64 of: {" and {\n, -----, gzip, apiVersion, [Global], [default], bcrypt, DER and OpenSSH keys.
  base64: [eyJ, ewo, LS0t, H4sI, YXBpVmVyc2lvb, W0dsb2JhbF, W2RlZmF1bHRd, JDJh, JDJ5, MII, MIG, MHc, MC4C, b3BlbnNzaC1rZXk]
  percent: ['%22', '%3A', '%3D', '%20']
  data: ['data:', 'data"', 'data\']
  pem: ['BEGIN ']
  diff: ['mismatch for file ', 'Raw diff:']
  prints: [get secret, 'extract ', whoami -, create token, get-token, ' cat ']
  sudo: [COMMAND=]
  echo: ['echo ', 'printf ']

# How tokens start, and what follows. The group is removed.
tokens:
  sha256~: '^([\w-]{6,})' # OpenShift
  AKIA: &aws '^([A-Z0-9]{16})(?:$|[^\w-])'
  ASIA: *aws
  AIza: '^([\w-]{35})(?:$|[^\w+/=-])' # Google; exact, or it would be found in certificates
  ya29.: &dotted '^([\w.-]{15,}[\w-])'
  hvs.: *dotted # Vault
  ghp_: &token '^([\w-]{16,})' # GitHub
  gho_: *token
  ghs_: *token
  ghu_: *token
  github_pat_: *token
  glpat-: *token # GitLab
  xoxb-: *token # Slack
  xoxp-: *token
  xoxa-: *token
  xapp-: *token
  hooks.slack.com/services/: '^([\w/-]{15,}[\w-])'
  /bot: '^\d{5,}:([\w-]{16,})' # Telegram
  dckr_pat_: *token # Docker Hub
  glrt-: *token # a GitLab runner
  glsa_: *token # Grafana
  glc_: *token
  hvb.: *dotted
  GOCSPX-: *token # a Google OAuth client
  dop_v1_: *token # DigitalOcean
  dt0c01.: *dotted # Dynatrace
  NRAK-: *token # New Relic
  sk_live_: *token # Stripe
  rk_live_: *token
  whsec_: *token
  sk-proj-: *token # OpenAI
  sk-ant-: *token # Anthropic
  pypi-AgE: *token
  AGE-SECRET-KEY-: *token
  SG.: '^([\w-]{20,}\.[\w-]{20,})' # SendGrid
  npm_: &plain '^([A-Za-z0-9]{30,})'
  hf_: *plain # Hugging Face
  AQA: &ceph '^([A-Za-z0-9+/]{35}==)'
  AQB: *ceph
  AQC: *ceph
  AQD: *ceph
  ' HEX:': '^(\w{8,})' # chrony.keys
  ' ASCII:': '^([^\s"\\]{4,})'
  grub.pbkdf2.: *dotted
  "IDENTIFIED BY '": &sql "^([^']+)'"
  "PASSWORD '": *sql
  $1$: &hash '^([A-Za-z0-9./$=+]{20,})' # passwords' hashes
  $2a$: *hash
  $2b$: *hash
  $2y$: *hash
  $5$: *hash
  $6$: *hash
  $y$: *hash
  $apr1$: *hash
  '{SHA}': *hash

# What a name says about its value. The first rule that fits decides. A name is read in lower case, without
# punctuation, last digits or encoding, and with ^ before it. It fits if it ends in one of `of` and then one of `ends`,
# and if `written` matches it as it was written.
names:
  - {is: secret, ends: [password, passwords, passphrase, passcode, passwordin, passwordout, authtok]}
  - {is: ifRandom, ends: [htpasswd, nopasswd, bypass, compass]}
  - {is: public, ends: [^pass], written: '^(PASS|Pass)$'} # a test's result
  - {is: secret, ends: [pass, passwd, pwd]}
  - {is: secret, ends: [pw], of: [^, bind, root, admin, user, db, manager, mgr]}
  - {is: secret, ends: [pw], written: '[._-][pP][wW]$|[a-z]P[wW]$'}
  - {is: secret, ends: [psk, ^cak, mkacak, ^pin, simpin, gsmpin]}
  - {is: secret, ends: [community], of: [ro, rw, trap, snmp, auth, read, write]}
  - {is: ifRandom, ends: [community]} # also BGP's, and a catalog

  - {is: public, ends: [token], of: [continue, page, next, starting, client, idempotency, initialcluster]}
  - {is: secret, ends: [token]}

  - {is: ifRandom, ends: [secret], written: 'dep[-_].*[._]secret$'} # an operator's note of a Secret that it depends on
  - {is: secret, ends: [secret], of: [client, cookie, session, shared, app, api, jwt, hmac, http, consumer, credential, key]}
  - {is: unlessNamed, ends: [secret], of: [pull, tls, cert, certs, certificate, ca, serving, credentials, config, data]}
  - {is: secret, ends: [secret], written: &variable '^[A-Z0-9_]+$'}
  - {is: unlessNamed, ends: [secret]}

  - {is: secret, ends: [accesskey, accesskeyid]}
  - {is: ifRandom, ends: [^key]}
  - {is: public, ends: [key], of: [public, pub, ssh, host, authorized, gpg, idempotency]}
  - {is: secret, ends: [key], of: [secret, api, private, account, encryption, license, master, shared, auth, routing, client, app,
      priv, pass, wep, activation, integration, subscription]}
  - {is: ifRandom, ends: [key], of: [topology, label, annotation, taint, selector, cache, config, map, partition, primary, tls, cert]}
  - {is: secret, ends: [key], written: *variable}
  - {is: unlessNamed, ends: [key], of: [signing, service, session, storage]}
  - {is: ifRandom, ends: [key]}

  - {is: secret, ends: [^auth, basicauth, registryauth, masterauth]}
  - {is: secret, ends: [auth], written: 'CLI_AUTH$'}
  - {is: secret, ends: [credential, credentials], of: [bind]}
  - {is: secret, ends: &credentials [credential, credentials, creds, dockerconfig, dockercfg], written: *variable}
  - {is: unlessNamed, ends: *credentials}
  - {is: header, ends: [authorization, setcookie, ^cookie]}
  - {is: ifRandom, ends: [auth, cookie, hmac, ^sig]}
  - {is: ifRandom, ends: [sig], written: '[._-]sig$'}
  - {is: ifRandom, ends: [signature], written: '^Signature$|[-_][sS]ignature$'}
  - {is: proxy, ends: [proxy, dsn]}

# What may follow a name and leave its meaning alone, in the order in which it is taken off.
encodings: [base, data, value, hash, string, json, plain, pem, raw]

# The parts of variables such as DB_PASSWORD_OLD, which say what they are before their end. A public part decides.
variableParts:
  secret: [PASSWORD, PASSWD, PASSPHRASE]
  unlessNamed: [SECRET, TOKEN, APIKEY]
  public: [FILE, PATH, DIR, NAME, NAMESPACE, REF, KEY, URL, URI, ENDPOINT, ID, TYPE, MODE, AUDIENCE, ISSUER, LENGTH, MIN, MAX, TTL, TIMEOUT,
    EXPIRY, POLICY, METHOD, ENCRYPTION, ALGORITHM, VERSION, IMAGE, HOST, PORT, CONTINUE, CLUSTER]

# Values that are no secret, whatever their name.
switches: ['true', 'false', 'yes', 'no', 'on', 'off', 'null', nil, none, '0', '1', '-', '~', '{}', '[]', '%s', '%v', '%q', enabled, disabled,
  required, optional, redacted, '[redacted]', omitted, data+omitted, modified, files, compat, basic, bearer, oauth, ldap]
placeholders: [FILE, PATH, NAME, SECRET, TOKEN, PASSWORD, NEW_PASSWORD] # as in usage text and remedies

# Words that follow a secret's name in a sentence.
proseWords: [unauthorized, unauthenticated, forbidden, denied, expired, invalid, missing, empty, unknown, error, failed, timeout, eof, notfound,
  ok, success, unavailable, canceled, incorrect, unset, found, invalid_grant, invalid_client, invalid_request, invalid_token, access_denied,
  server_error, is, was, has, must, and, or, not, to, for, in, with, flag, option, via, string, cannot]

# What comes before the credentials in an Authorization header.
schemes: [bearer, basic, token, negotiate, digest, oauth, apikey, sharedkey]

# Settings with no separator before their value, and what must come before them: keepalived, Redis, LDAP, SNMP, Fluentd,
# HAProxy, Libreswan and .netrc.
bareSettings:
  auth_pass: ''
  requirepass: ''
  masterauth: ''
  bindpw: ''
  community: 'snmp-server $'
  rocommunity: ''
  rwcommunity: ''
  rocommunity6: ''
  rwcommunity6: ''
  trapcommunity: ''
  shared_key: ''
  insecure-password: ''
  auth: 'stats $'
  PSK: ': $'
  password: '(\blogin|  user|\bneighbor) \S+ $'

# Programs that take a secret where no name tells of it. The first rule whose `needs` matches the arguments decides.
#   flags     are followed by a secret
#   logins    are followed by USER:SECRET, USER%SECRET or NAME=SECRET
#   operands  are the places, from 1, of secrets among the arguments that are no flags
#   settings  says that arguments come as NAME VALUE
commands:
  - {programs: [login, sshpass, mysql, mysqldump, mariadb, mongo, mongosh, mongodump, mongorestore, cqlsh, racadm, fence_ipmilan, fence_redfish,
      useradd, usermod, pcs host auth], flags: [-p]}
  - {programs: [mysqladmin], flags: [-p], settings: true}
  - {programs: [ipmitool], flags: [-P, -k, -y]}
  - {programs: [user set password], operands: [2]} # of ipmitool
  - {programs: [ssl enc], flags: [-k, -K]}
  - {programs: [rootpw], needs: '^[^=:]', operands: [1]} # a line of slapd.conf or of a kickstart file
  - {programs: [sentinel auth-pass], operands: [2]}
  - {programs: [sqlcmd, zip, unzip], flags: [-P]}
  - {programs: [redis-cli, valkey-cli], flags: [-a, AUTH, auth]}
  - {programs: [rhc], flags: [-a, -p]}
  - {programs: [ldapsearch, ldapadd, ldapmodify, ldapdelete, ldapwhoami, ldappasswd, ipa-client-install, ipa-join], flags: [-w]}
  - {programs: [slappasswd], flags: [-s]}
  - {programs: [snmpwalk, snmpget, snmpset, snmpbulkwalk, snmptrap], flags: [-c, -A, -X]}
  - {programs: [iscsiadm], needs: 'password|_key', flags: [-v, --value]}
  - {programs: [chpasswd, passwd, cryptsetup, kinit], flags: ['<<<']}
  - {programs: [curl, etcdctl], logins: [-u, -U, --user, --proxy-user]}
  - {programs: [smbclient, rpcclient], logins: [-U, --user]}
  - {programs: [secret generic], logins: [--from-literal]}
  - {programs: [nmcli, wpa_cli], settings: true}
  - {programs: [htpasswd], needs: '(^| )-\w*(n\w*b|b\w*n)|(^| )-n .*-b|(^| )-b .*-n', operands: [2]}
  - {programs: [htpasswd], needs: '(^| )-\w*b', operands: [3]}
  - {programs: [wpa_passphrase], operands: [2]}
  - {programs: [ssl passwd], needs: '^-', operands: [1, 2]}
  - {programs: [rabbitmqctl], needs: '^(add_user|change_password|authenticate_user) ', operands: [3]}
  - {programs: [createUser], needs: ' (MD5|SHA)', operands: [3, 5]} # this and the next are lines of snmpd.conf
  - {programs: [com2sec], operands: [3]}

# A command that reads a secret from a pipe.
readsSecret: '^ *(sudo +(-\S+ +)*)?(\S*/)?((chpasswd|passwd|smbpasswd|cryptsetup|clevis luks|kinit|realm join|adcli|htpasswd)\b|[^|;&]*--password-stdin)|^ *sudo -S'

# A command that prints a secret with no name beside it. Its group is the shell's prompt.
printsSecret: '^(.{0,100}?[$#%>] )(?:sudo )?(?:(?:oc|kubectl) .*(?:get secrets?[ /].*(?:jsonpath|template|jq ).*\.data|extract .*secrets?/.*--to[= ]-|whoami (?:-t|--show-token)|create token|get-token)|cat \S*(?:password|token|\.key|keyfile)\s*$)'

# Parameters of a URL whose values look random and are no secret.
publicParameters: [continue, digest, sha256, checksum, ref, commit, rev, id, uid, uuid, from, mount, code_challenge, key-pair-id, versionid]

# URLs of which the path is the credential.
hookURL: '(?i)hooks?[./]|hook\w*/|/bot|/integrations?/|/with/key/|/ping/|hc-ping\.com|nosnch\.in'

# The files of a MachineConfig or an Ignition config that explain faults and are no place for a secret, or only
# for one with a name. A pattern also covers all below it. Any other file is replaced by its size and digest.
keptFiles:
  - /etc/chrony.conf
  - /etc/chrony.d/*.conf
  - /etc/containers/*.conf
  - /etc/containers/*.conf.d
  - /etc/containers/policy.json
  - /etc/containers/registries.d
  - /etc/crio
  - /etc/hostname
  - /etc/hosts
  - /etc/kubernetes/*.conf
  - /etc/kubernetes/*.env
  - /etc/kubernetes/*.cfg
  - /etc/kubernetes/manifests
  - /etc/kubernetes/static-pod-resources/*/*.tmpl
  - /etc/mco/proxy.env
  - /etc/modprobe.d
  - /etc/modules-load.d
  - /etc/multipath.conf
  - /etc/NetworkManager/conf.d
  - /etc/NetworkManager/system-connections
  - /etc/nmstate
  - /etc/node-sizing*
  - /etc/nsswitch.conf
  - /etc/resolv.conf
  - /etc/security/limits.d
  - /etc/selinux/config
  - /etc/ssh/sshd_config*
  - /etc/sysconfig/network-scripts/ifcfg-*
  - /etc/sysconfig/network-scripts/route-*
  - /etc/sysctl.*
  - /etc/systemd/*.conf
  - /etc/systemd/*.conf.d
  - /etc/systemd/network
  - /etc/systemd/system
  - /etc/tmpfiles.d
  - /etc/udev/rules.d
  - /usr/local/bin/configure-ovs.sh
  - /usr/local/bin/kubenswrapper

# Fields that no name or shape gives away, by kind. A path passes through lists.
fields:
  Route: [spec.tls.key]
  OAuthClient: [secret, additionalSecrets]
  OAuthAccessToken: &oauth [metadata.name, metadata.selfLink] # before OpenShift 4.6, the token itself
  OAuthAuthorizeToken: *oauth
  UserOAuthAccessToken: *oauth
  BuildConfig: [spec.triggers.github.secret, spec.triggers.gitlab.secret, spec.triggers.bitbucket.secret, spec.triggers.generic.secret]
  EncryptionConfiguration: [resources.providers.aescbc.keys.secret, resources.providers.aesgcm.keys.secret, resources.providers.secretbox.keys.secret]

# Annotations that repeat an object or a token. They are emptied, unless they hold an object that is no Secret.
annotations: [kubectl.kubernetes.io/last-applied-configuration, openshift.io/token-secret.value]

# Fields that list quantities. A resource may be called example.com/token, and the marker is no quantity.
resourceLists: [limits, requests, hard, used, capacity, allocatable]
