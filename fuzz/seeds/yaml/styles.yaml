# c
_a: &a [8.10, NO, ~, true]
rows:
  - {k: *a, "q\n": 'it''s'}
  - ? k
    : |
      block
    f: >-
      folded
      text
  - - 0x1F
    -
