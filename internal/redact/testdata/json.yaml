# What JSON makes of each document.
- in: "{\"b\": 1.0, \"a\": \"<x>\"}\n"
  want: "{\"b\": 1.0, \"a\": \"<x>\"}\n"
- in: '[{"n":12345678901234567890,"token":"fake"}]'
  want: '[{"n":12345678901234567890,"token":"REDACTED"}]'
- in: "{\"a\": 1}\n{\"token\":\"fake\"}\n"
  want: "{\"a\": 1}\n{\"token\":\"REDACTED\"}\n"
- in: "{\n\"pass\\u0077ord\": \"fake\"\n}"
  want: "{\n  \"password\": \"REDACTED\"\n}"
- in: '{"Env":["TOKEN=fake","A='
  want: '{"Env":["TOKEN=REDACTED","A='
- in: "error: password=fake\n"
  want: "error: password=REDACTED\n"
- in: ''
  want: ''
