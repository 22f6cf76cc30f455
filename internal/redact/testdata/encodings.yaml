# Ways in which a text, §, gets into a log. In text, each match of find is replaced.
plain: {text: §}
crlf: {text: "§\n", find: '\n', replace: "\r\n"}
log prefix: {text: §, find: '.+', replace: '2026-01-02T03:04:05.6Z $0'}
quoted: {text: quote«§»}
quoted twice: {text: 'quote«diff: quote«§»»'}
three times: {text: quote«quote«quote«§»»»}
data url: {text: 'got data:,url«§»'}
base64 url: {text: 'got data:text/plain;charset=utf-8;base64,b64«§»'}
gzip: {text: got gz«§» instead}
