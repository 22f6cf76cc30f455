file:
  file: {body: "2024-05-01T10:00:00.123456789Z stdout F file\n"}
  api: {code: 500}
  status: ok
  content: "2024-05-01T10:00:00.123456789Z file\n"
file dies midway:
  file: &dies {body: "2024-05-01T10:00:00.123456789Z stdout F part\n", abort: true}
  api: {body: &line "2024-05-01T10:00:00.123456789Z api\n"}
  status: ok
  content: *line
both fail: {file: *dies, api: {code: 500, body: "no"}, status: truncated, content: "2024-05-01T10:00:00.123456789Z part\n"}
HTML for a file: {file: {body: <html>}, api: {body: *line}, status: ok, content: *line}
error in a 200: {file: {code: 500}, api: {body: "unable to retrieve container logs for cri-o://1"}, status: failed}
kubelet refuses: {file: {code: 500}, api: {code: 403, body: "Forbidden (user=system:kube-apiserver, verb=get)"}, status: failed}
expired certificate:
  file: {code: 503, body: "x509: certificate has expired"}
  api: {code: 500, body: "x509: certificate has expired"}
  unverified: {body: *line}
  status: ok
  content: *line
