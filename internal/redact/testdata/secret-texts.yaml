# Text with § where a secret goes, or ¶ for one of letters and digits alone.
# Each is tried plain, with a log prefix, quoted up to three times, and encoded.
pull secret: '{"auths":{"quay.example":{"auth":"§","email":"a@example.com"}}}'
pull secret spaced: 'pullSecret: ''{"auths": {"quay.example": {"auth": "§"}}}'''
identity token: '{"identitytoken":"§"}'
json password: 'body={"user":"a","password":"§","n":1}'
python dict: "got {'user': 'a', 'password': '§'}"
logfmt: 'level=info password=§ user=a'
logfmt quoted: 'level=info token="§" user=a'
yaml: "user: a\npassword: §\nport: 1"
yaml list: "- password: §\n  user: a"
yaml flow: 'bmc: {username: a, password: §, port: 1}'
ini: "[Global]\nuser = a\npassword = §\n"
ini quoted: "[Global]\npassword = \"§\"\n"
aws: "[default]\naws_secret_access_key = §\n"
azure: '{"aadClientId":"a","aadClientSecret":"§"}'
azure storage: 'DefaultEndpointsProtocol=https;AccountKey=§;EndpointSuffix=x'
openstack: 'application-credential-secret = §'
kubeconfig token: "users:\n- name: a\n  user:\n    token: §\n"
kubeconfig key: "    client-key-data: §\n"
in a sentence: 'I0102 03:04:05 connecting with password: § to the host'
installer: 'level=info msg="Login to the console with user: \"kubeadmin\", and password: \"§\""'
old installer: 'INFO Login to the console with user: kubeadmin, password: §'
url: 'proxyconnect http://user:§@proxy.example:3128 refused'
url ipv6: 'https://user:§@[fd00::1]:3128/'
url no user: 'redis://:§@cache.example:6379'
proxy no scheme: 'HTTPS_PROXY=user:§@proxy.example:3128'
query: 'GET /cb?state=1&access_token=§&x=1'
bearer header: 'curl -H "Authorization: Bearer §" https://api.example'
basic header: 'Proxy-Authorization: Basic §'
go header: 'header map[Accept:[*/*] Authorization:[Bearer §]]'
go header value: 'http.Header{"Authorization":[]string{"Basic §"}}'
token header: '> X-Auth-Token: §'
cookie: 'Cookie: lang=en; session=§'
bearer: 'using Bearer § for it'
oauth token: 'oc whoami gave sha256~§'
flag: 'proxy --cookie-secret=§ --v=2'
flag spaced: 'tool --password § --v=2'
flag list: 'args=["--token","§","--v=2"]'
flag yaml: "args:\n- --client-secret\n- §\n- --v=2"
creds flag: 'skopeo inspect --creds user:§ docker://a'
oc login: '+ oc login -u kubeadmin -p § https://api.example'
curl user: '+ curl -k -u admin:§ https://bmc.example'
env: '+ export DB_PASSWORD=§'
env secret: 'WEBHOOK_SECRET=§'
env suffix: 'VSPHERE_PASSWORD_2=§'
env systemd: 'Environment="API_KEY=§"'
env json: '{"name":"DB_PASSWORD","value":"§"}'
env json lines: "{\n  \"name\": \"DB_PASSWORD\",\n  \"value\": \"§\"\n}"
env go: 'EnvVar{Name:DB_PASSWORD,Value:§,ValueFrom:nil,}'
env go plus: '{Name:DB_PASSWORD Value:§ ValueFrom:nil}'
env go syntax: 'v1.EnvVar{Name:"DB_PASSWORD", Value:"§"}'
env yaml: "env:\n- name: DB_PASSWORD\n  value: §\n"
env describe: "    Environment:\n      DB_PASSWORD:  §\n"
go struct: '&{User:a Password:§ Port:1}'
xml: '<user>a</user><password>§</password>'
keepalived: '    auth_pass §'
secret as json: 'Response Body: {"kind":"Secret","data":{"a":"YQ==","b":"§"},"type":"Opaque"}'
said: 'using token § now'
said quoted: 'the password is "§"'
bracketed: 'x password=[§]'
url domain: 'http://CORP\tom:a\u0026§@proxy.example'
ipmitool: 'ipmitool -U a -P § power status'
netrc: 'machine a.example login a password §'
haproxy: '  stats auth admin:§'
yaml block: "a:\n  password: |\n    §\n"
htpasswd: 'admin:$2y$05$0000000000000000000000¶'
