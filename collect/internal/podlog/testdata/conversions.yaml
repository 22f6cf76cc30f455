fraction is padded: {in: "2024-05-01T10:00:00.5Z stdout F a\n", want: "2024-05-01T10:00:00.500000000Z a\n"}
no fraction: {in: "2024-05-01T10:00:00Z stdout F a\n", want: "2024-05-01T10:00:00.000000000Z a\n"}
CRI-O: {in: "2024-05-01T10:00:00.123456789+00:00 stderr F a b\n", want: "2024-05-01T10:00:00.123456789Z a b\n"}
other zone:
  in: "2024-05-01T12:00:00.1+02:00 stdout F old\n2024-05-01T12:00:01.1+02:00 stdout F a\n"
  since: "2024-05-01T10:00:01Z"
  want: "2024-05-01T12:00:01.100000000+02:00 a\n"
empty line: {in: "2024-05-01T10:00:00.5Z stdout F \n", want: "2024-05-01T10:00:00.500000000Z \n"}
partial lines: {in: "2024-05-01T10:00:00.1Z stdout P a\n2024-05-01T10:00:00.2Z stdout F b\n", want: "2024-05-01T10:00:00.100000000Z ab\n"}
since in a line: {in: "2024-05-01T10:00:00.1Z stdout P a\n2024-05-01T10:00:01.0Z stdout F b\n", since: "2024-05-01T10:00:01Z", want: "b\n"}
docker:
  in: |
    {"log":"a\n","stream":"stdout","time":"2024-05-01T10:00:00.1Z"}
  want: "2024-05-01T10:00:00.100000000Z a\n"
damage is skipped: {in: "\0\0\0\n2024-05-01T10:00:00.1Z stdout F a", want: "2024-05-01T10:00:00.100000000Z a"}
long line: {in: "2024-05-01T10:00:00.1Z stdout F LONG\n", want: "2024-05-01T10:00:00.100000000Z LONG\n"}
empty file: {}
a page in place of a log: {in: "<html>\nsign in\n", error: <html>}
