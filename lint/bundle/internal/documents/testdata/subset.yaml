# What the fast path must take by itself.
- |
  a: one
    two

    three
  b:
    late
    text
- |
  a: 'it''s "x"

    \ y'
  'b c': "\u00e9\x41\t \
    \ z
    w"
- "a: |-\n  x\n\n   \ty\nb: |+\n  x\n\nc: |2\n    x\n  # y\nd:\n- |\n x"
- |
  # top
  a: 1 # one
  b: # none
  c:
    - - 1
      - x#y
    -
      d: {}
    -
    - []
- |
  1: -1
  no: 0o17
  -a: :b
  k:{"a":1}: é
  .: {}
