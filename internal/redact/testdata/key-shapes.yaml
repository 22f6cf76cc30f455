# Ways in which a private key, §, gets into a log. In text, each match of find is replaced.
plain: {text: §}
journal: {text: §, find: '.+', replace: 'Jan 02 03:04:05 m0 bootkube.sh[12]: $0'}
diff: {text: §, find: '.+', replace: '-$0'}
json lines: {text: §, find: '.+', replace: '{"log":"$0\n","n":1}'}
after text: {text: 'loaded this key: §', find: '.+', replace: 'T $0'}
interleaved: {text: §, find: '.+', replace: "T a: $0\nT b: other work"}
quoted: {text: str«§»}
spaces: {text: §, find: '\n', replace: ' '}
no end: {text: §, find: '-----END.*\n'}
quoted no end: {text: str«§», find: '-----END.*', replace: '"'}
no header: {text: §, find: '^.*\n'}
folded: {text: str«§», find: ' KEY', replace: "\n  KEY"}
base64: {text: 'x: b64«§»'}
data url: {text: 'data:,url«§»'}
