failure: {argv: [sh, -c, exit 6], status: 6}
highest: {argv: [sh, -c, exit 255], status: 255}
killed: {argv: [sh, -c, kill -KILL $$], status: 137}
terminated: {argv: [sh, -c, kill -TERM $$], status: 143, interrupted: true}
interrupted behind a script: {argv: [sh, -c, exit 130], status: 130, interrupted: true}
not on the path: {argv: [no-such-installer], status: 127}
no such file: {argv: [/no/openshift-install], status: 127}
no program: {argv: [/dev/null], status: 126}
