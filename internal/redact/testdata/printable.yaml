# What Printable makes of each text.
- {in: "\e[1;31mred\e[0m", want: red}
- {in: "\e]0;title\aa", want: a}
- {in: "\e]8;;http://a.example\e\\a\e]8;;\a", want: a}
- {in: "\u009b2Ja\ecb\e(Bc", want: abc}
- {in: "\e]never ends\nnext", want: "never ends\nnext"}
- {in: "a\tb\r\nc\rd\r", want: "a b\nc\ufffdd"}
- {in: "\0\b\x7f\u0085\u202e\u2066bytes«%FF»\e", want: "\ufffd\ufffd\ufffd\ufffd\ufffd\ufffd\ufffd\ufffd"}
- {in: größe 日本, want: größe 日本}
