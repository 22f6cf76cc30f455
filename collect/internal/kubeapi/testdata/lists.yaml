pages:
  replies:
    - &first {body: '{"metadata": {"continue": "t"}, "items": [{"metadata": {"name": "a"}}, {"metadata": {"name": "b"}}]}'}
    - {token: t, body: &last '{"metadata": {"continue": ""}, "items": [{"metadata": {"name": "c"}}]}'}
  want: abc
expired, with a new token:
  replies: [*first, {token: t, code: 410, body: '{"kind": "Status", "metadata": {"continue": "u"}}'}, {token: u, body: *last}]
  want: abc
expired, without:
  replies: [*first, {token: t, code: 410, body: '{"kind": "Status"}'}, *first, {token: t, body: *last}]
  want: abc
page breaks off:
  replies:
    - {body: '{"items": [{"metadata": {"name": "a"}}, {"meta', abort: true}
    - {body: '{"items": [{"metadata": {"name": "a"}}, {"metadata": {"name": "b"}}]}'}
  want: ab
500 once:
  replies: [{code: 500, body: "etcdserver: leader changed"}, {body: *last}]
  want: c
null items:
  replies: [{body: '{"items": null}'}]
HTML in a 200:
  replies: [&html {body: <!DOCTYPE html><html>Sign in}, *html, *html, *html]
  error: HTML
error in a 200:
  replies: [&status {body: '{"kind": "Status", "message": "etcd is gone"}'}, *status, *status, *status]
  error: etcd is gone
endless:
  replies: [*first, {token: t, body: '{"metadata": {"continue": "t"}, "items": [{"metadata": {"name": "b"}}]}'}]
  want: ab
  error: repeats
forbidden midway:
  replies: [*first, {token: t, code: 403, body: '{"kind": "Status", "message": "no"}'}]
  want: ab
  error: "403 Forbidden: no"
page ends between two objects:
  replies:
    - {body: '{"items": [{"metadata": {"name": "a"}}'}
    - {body: '{"items": [{"metadata": {"name": "a"}}]'}
    - {body: '{"items": [{"metadata": {"name": "a"}}, {"metadata": {"name": "b"}}]}'}
  want: ab
a field twice, and half a character:
  replies: [{body: '{"items": [{"metadata": {"name": "a"}, "data": {"k": "\ud800", "k": ""}}]}'}]
  want: a
