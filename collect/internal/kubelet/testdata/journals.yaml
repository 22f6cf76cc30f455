OpenShift:
  openShift: {body: "-- Logs begin at Wed --\nMay 01 10:00:00.000001 n kubelet[1]: a\n"}
  status: ok
  content: &entry "May 01 10:00:00.000001 n kubelet[1]: a\n"
upstream: {openShift: {code: 406}, upstream: {body: *entry}, status: ok, content: *entry}
neither: {openShift: &listing {body: "<!doctype html>\n<pre>\n</pre>"}, upstream: *listing, status: skipped}
no entries: {openShift: {body: "-- No entries --\n"}, status: absent}
unknown unit: {openShift: {code: 406}, upstream: {body: "\nlog not found for kubelet\n"}, status: absent}
error in body: {openShift: {body: "error: journal output not available\n"}, status: failed}
no previous boot:
  openShift: {body: "Data from the specified boot (-1) is not available: No such boot ID in journal\n-- Logs begin at Wed --\nMay 01 10:00:00.000001 n kubelet[1]: a\n"}
  status: ok
  content: *entry
volatile journal:
  openShift: {body: "Specifying boot ID or boot offset has no effect, no persistent journal was found.\nMay 01 10:00:00.000001 n kubelet[1]: a\n"}
  status: ok
  content: *entry
no previous boot, and no entries: {openShift: {body: "Data from the specified boot (-1) is not available: No such boot ID in journal\n"}, status: absent}
no previous boot, and an error: {openShift: {body: "Data from the specified boot (-1) is not available\nerror: journal output not available\n"}, status: failed}
