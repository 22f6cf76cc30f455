# The names, words and literals by which secrets are found.

# What makes the scanner look closer, by the kind of secret that it hints at. Each has three bytes or more.
clues:
  # Any part of a name will do, so these are the parts that are rare in logs.
  name: [pass, pwd, ecret, oken, auth, edential, reds, okie, oxy, dsn, key, sig=, signature]
  url: ['://', ':\/\/']
  bearer: ['bearer ', 'basic ']
  # The base64 of: {" and {\n, -----, gzip, apiVersion, [Global], [default], bcrypt, DER and OpenSSH keys.
  base64: [eyJ, ewo, LS0t, H4sI, YXBpVmVyc2lvb, W0dsb2JhbF, W2RlZmF1bHRd, JDJh, JDJ5, MII, MIG, MHc, MC4C, b3BlbnNzaC1rZXk]
  percent: ['%22', '%3A', '%3D', '%20']
  data: ['data:', 'data"', 'data\']
  pem: ['BEGIN ']
  diff: ['mismatch for file ']
  login: [' -p', ' -u', --user, '-user ']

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
  hooks.slack.com/services/: '^([\w/-]{15,}[\w-])'
  dckr_pat_: *token # Docker Hub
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
  - {is: secret, ends: [password, passwords, passphrase, passcode]}
  - {is: ifRandom, ends: [htpasswd, nopasswd, bypass, compass]}
  - {is: public, ends: [^pass], written: '^(PASS|Pass)$'} # a test's result
  - {is: secret, ends: [pass, passwd, pwd]}

  - {is: public, ends: [token], of: [continue, page, next, starting, client, idempotency, initialcluster]}
  - {is: secret, ends: [token]}

  - {is: ifRandom, ends: [secret], written: 'dep-.*\.secret$'} # an operator's note of a Secret that it depends on
  - {is: secret, ends: [secret], of: [client, cookie, session, shared, app, api, jwt, hmac, http, consumer, credential, key]}
  - {is: unlessNamed, ends: [secret], of: [pull, tls, cert, certs, certificate, ca, serving, credentials, config, data]}
  - {is: secret, ends: [secret], written: &variable '^[A-Z0-9_]+$'}
  - {is: unlessNamed, ends: [secret]}

  - {is: secret, ends: [accesskey, accesskeyid]}
  - {is: ifRandom, ends: [^key], written: '^--key$'}
  - {is: public, ends: [key], of: [^, public, pub, ssh, host, authorized, gpg, idempotency]}
  - {is: secret, ends: [key], of: [secret, api, private, account, encryption, license, master, shared, auth, routing, client, app]}
  - {is: ifRandom, ends: [key], of: [topology, label, annotation, taint, selector, cache, config, map, partition, primary, tls, cert]}
  - {is: secret, ends: [key], written: *variable}
  - {is: unlessNamed, ends: [key], of: [signing, service, session, storage]}
  - {is: ifRandom, ends: [key], written: '[._-]key$'}

  - {is: secret, ends: [^auth, basicauth, registryauth]}
  - {is: secret, ends: &credentials [credential, credentials, creds, dockerconfig, dockercfg], written: *variable}
  - {is: unlessNamed, ends: *credentials}
  - {is: header, ends: [authorization, setcookie, ^cookie]}
  - {is: ifRandom, ends: [auth, cookie, amzsignature, googsignature]}
  - {is: ifRandom, ends: [^sig, ^signature], written: '^(sig|Signature)$'}
  - {is: proxy, ends: [proxy, dsn]}

# What may follow a name and leave its meaning alone, in the order in which it is taken off.
encodings: [base, data, value, hash, string, json, plain, pem]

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

# Settings with no separator before their value, and what must come before them: keepalived, Redis, HAProxy and .netrc.
bareSettings:
  auth_pass: ''
  requirepass: ''
  auth: 'stats $'
  password: 'machine \S+ login \S+ $'

# Fields that no name or shape gives away, by kind. A path passes through lists.
fields:
  Route: [spec.tls.key]
  OAuthClient: [secret, additionalSecrets]
  OAuthAccessToken: &oauth [metadata.name, metadata.selfLink] # before OpenShift 4.6, the token itself
  OAuthAuthorizeToken: *oauth
  UserOAuthAccessToken: *oauth
  BuildConfig: [spec.triggers.github.secret, spec.triggers.gitlab.secret, spec.triggers.bitbucket.secret, spec.triggers.generic.secret]
  EncryptionConfiguration: [resources.providers.aescbc.keys.secret, resources.providers.aesgcm.keys.secret, resources.providers.secretbox.keys.secret]

# Annotations that repeat an object or a token, and are emptied.
annotations: [kubectl.kubernetes.io/last-applied-configuration, openshift.io/token-secret.value]

# Fields that list quantities. A resource may be called example.com/token, and the marker is no quantity.
resourceLists: [limits, requests, hard, used, capacity, allocatable]
