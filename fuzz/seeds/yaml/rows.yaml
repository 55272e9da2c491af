_all: &all [A1, A2]
rows:
  - {gpu: A1, os: Comet, version: 1.10}
  - {gpu: A2, os: Comet, version: [13, 14+]}
  - gpu: *all
    os: Nova
  - gpu: A3
    note: |+
      - not a row

  - "A4
    again"
  -
  - - nested
    - list
  - plain
    text
  - {gpu: A5}
  - {gpu: A6}
  - {gpu: A7}
