# want is TIME|HOST|TAG|MESSAGE.
- as: journal
  raw: 'May 01 10:00:00 m0 kubenswrapper[22]: a: b'
  want: '2000-05-01T10:00:00|m0|kubenswrapper|a: b'
- as: journal
  raw: 'Feb 29 10:00:00.250000 m0 kernel: text'
  want: '2000-02-29T10:00:00.25|m0|kernel|text'
- as: journal
  raw: 'May  1 10:00:00 m0 crio[1]:'
  want: '2000-05-01T10:00:00|m0|crio|'
- as: journal
  raw: 'Wed 2024-05-01 10:00:00 UTC m0 kubelet.service[2]: text'
  want: '2024-05-01T10:00:00|m0|kubelet.service|text'
- as: journal
  raw: '2024-05-01T12:00:00+0200 m0 crio[1]: text'
  want: '2024-05-01T10:00:00|m0|crio|text'
- as: journal
  raw: '1714557600.500000 m0 crio[1]: text'
  want: '2024-05-01T10:00:00.5|m0|crio|text'
- as: journal
  raw: '[   12.500000] m0 crio[1]: text'
  want: '1970-01-01T00:00:12.5|m0|crio|text'
- as: journal
  raw: 'May 01 10:00:00 crio[1]: eth0: up'
  want: '2000-05-01T10:00:00||crio|eth0: up'
- as: journal
  raw: 'May 01 10:00:00 kernel: eth0: up'
  want: '2000-05-01T10:00:00||kernel|eth0: up'
- as: journal
  raw: 'févr. 11 10:00:00 m0 crio[1]: text'
  want: '2000-02-11T10:00:00|m0|crio|text'
- as: journal
  raw: 'juil. 11 10:00:00 m0 crio[1]: text'
  want: '2000-07-11T10:00:00|m0|crio|text'
- as: journal
  raw: 'marras 11 10:00:00 m0 crio[1]: text'
  want: '2000-11-11T10:00:00|m0|crio|text'
- as: journal
  raw: 'дек 11 10:00:00 m0 crio[1]: text'
  want: '2000-12-11T10:00:00|m0|crio|text'
- as: journal
  raw: ' 2月 11 10:00:00 m0 crio[1]: text'
  want: '2000-02-11T10:00:00|m0|crio|text'
- as: journal
  raw: '12월 11 10:00:00 m0 crio[1]: text'
  want: '2000-12-11T10:00:00|m0|crio|text'
- as: journal
  raw: 'mer. 2024-05-01 10:00:00 CEST m0 crio[2]: text'
  want: '2024-05-01T10:00:00|m0|crio|text'
- as: journal
  raw: '[   12.500000 <    0.000123 >] m0 crio[1]: text'
  want: '1970-01-01T00:00:12.5|m0|crio|text'
- as: journal
  raw: '12:May 01 10:00:00 m0 crio[1]: text'
  want: 'undated|||12:May 01 10:00:00 m0 crio[1]: text'
- as: journal
  raw: '      a continuation'
  want: 'undated|||      a continuation'
- as: journal
  raw: 'anF 01 10:00:00 m0 crio[1]: text'
  want: 'undated|m0|crio|text'
- as: plain
  raw: '2024-05-01T10:00:00.123456789Z E0101 01:01:01.0 x'
  want: '2024-05-01T10:00:00.123|||E0101 01:01:01.0 x'
- as: plain
  raw: '2024-05-01T10:00:00-05:00 stderr F text'
  want: '2024-05-01T15:00:00|||text'
- as: plain
  raw: '2024-05-01T10:00:00Z stdout F'
  want: '2024-05-01T10:00:00|||'
- as: plain
  raw: '2024/05/01 10:00:00 text'
  want: '2024-05-01T10:00:00|||text'
- as: plain
  raw: 'E0501 10:00:00.5 1 a.go:1] x'
  want: '2000-05-01T10:00:00.5|||E0501 10:00:00.5 1 a.go:1] x'
- as: plain
  raw: 'time="2024-05-01T12:00:00+02:00" msg=x'
  want: '2024-05-01T10:00:00|||time="2024-05-01T12:00:00+02:00" msg=x'
- as: plain
  raw: '{"level":"warn","ts":"2024-05-01T10:00:00Z"}'
  want: '2024-05-01T10:00:00|||{"level":"warn","ts":"2024-05-01T10:00:00Z"}'
- as: plain
  raw: '2024-13-01T10:00:00Z text'
  want: 'undated|||2024-13-01T10:00:00Z text'
- as: console
  raw: '[   10.500000] ignition[754]: GET x'
  want: '1970-01-01T00:00:10.5||ignition|GET x'
- as: console
  raw: '[   10.500000] eth0: link up'
  want: '1970-01-01T00:00:10.5|||eth0: link up'
- as: console
  raw: '[  OK  ] Started x'
  want: 'undated|||[  OK  ] Started x'
