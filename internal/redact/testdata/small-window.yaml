# What the writer makes of a secret that is longer than its window.
- in: 'a {"token":"long«fake»"} b'
  want: 'a {"token":"REDACTED"} b'
- in: "a password=long«fake» b\nc"
  want: "a password=REDACTED b\nc"
- in: 'a data:;base64,b64«long«fake» password=fake» b'
  want: 'a data:;base64,REDACTED b'
- in: 'a data:,long«fake»%20password%3Dfake b'
  want: 'a data:,REDACTED b'
