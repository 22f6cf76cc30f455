plain: {line: openshift-install create cluster, dir: ., waits: true}
flags between the words: {line: openshift-install --dir a/ create --log-level debug cluster, dir: a, waits: true}
the last directory: {line: openshift-install create cluster --dir=a --dir b, dir: b, waits: true}
no value: {line: openshift-install create cluster --dir, dir: ., waits: true}
empty value: {line: openshift-install wait-for bootstrap-complete --dir=, dir: ., waits: true}
wrappers: {line: timeout 2h env A=b openshift-install agent wait-for x --dir dest, dir: dest, waits: true}
script: {line: ./install.sh, dir: ., waits: true}
directory named cluster: {line: openshift-install create manifests --dir cluster, dir: cluster}
directory named wait-for: {line: openshift-install destroy cluster --dir wait-for, dir: wait-for}
cluster manifests: {line: openshift-install agent create cluster-manifests --dir a, dir: a}
gather: {line: openshift-install gather bootstrap, dir: .}
